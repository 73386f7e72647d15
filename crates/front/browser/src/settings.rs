//! A project's own settings, which overrule those in its files as flags do.

use asmlab_core::{BootOptions, Target};
use asmlab_project::{Key, Settings};

use crate::protocol::{Project, SettingOffer, SettingOffers};

/// These two are about the run, and no keys of [`Settings`].
const ARGUMENTS: &str = "arguments";
const SELF_MODIFYING: &str = "self_modifying";
const SWITCH: &[&str] = &["true"];

fn offers(target: &dyn Target) -> Vec<SettingOffer> {
    let facts = target.facts();
    let (has_boards, is_for_bytes) = (!facts.layouts.is_empty(), !facts.space.is_decimal);
    let all = [
        ("dialect", "Dialect", "", facts.dialects, facts.dialects.len() > 1),
        ("layout", "Memory map", "", facts.layouts, has_boards),
        ("screen", "Bitmap display", "unit=8 width=512 height=256 base=static", &[], has_boards),
        ("start", "Start at", "main", &[], true),
        (ARGUMENTS, "Program arguments", "in.txt \"two words\"", &[], is_for_bytes),
        ("defines", "Constants", "DEBUG N=6", &[], true),
        ("include_dirs", "Folders for includes", "lib inc", &[], true),
        ("delay_slots", "Delay slots", "", SWITCH, facts.has_delay_slots),
        (SELF_MODIFYING, "Self-modifying code", "", SWITCH, has_boards),
        ("strict", "Refuse what the original assembler refuses", "", SWITCH, is_for_bytes),
    ];
    let possible = all.into_iter().filter(|(.., is_possible)| *is_possible);
    possible
        .map(|(key, label, example, choices, _)| SettingOffer {
            key,
            label,
            example,
            choices: choices.to_vec(),
        })
        .collect()
}

/// Spaces divide them, but not between double quotes.
fn words(text: &str) -> Vec<String> {
    let parts = text.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    parts.map(str::to_owned).collect()
}

impl Project {
    /// Adds its settings and its models. Those that were chosen for another machine lie idle.
    pub(crate) fn set_own(&self, settings: &mut Settings) -> Result<(), String> {
        for offer in settings.machine.into_iter().flat_map(offers) {
            let text = self
                .setting(offer.key)
                .filter(|text| offer.choices.is_empty() || offer.choices.contains(text));
            let Some((key, text)) = Key::named(offer.key).zip(text) else { continue };
            let values = if key.is_list { words(text) } else { vec![text.to_owned()] };
            values.iter().try_for_each(|value| settings.set(key, value))?;
        }
        self.set_models(settings)
    }

    pub(crate) fn boot_options(&self) -> BootOptions {
        let arguments = self.setting(ARGUMENTS).map(words).unwrap_or_default();
        let self_modifying = self.setting(SELF_MODIFYING).is_some();
        BootOptions { arguments, self_modifying, on_terminal: true, ..BootOptions::default() }
    }

    fn setting(&self, key: &str) -> Option<&str> {
        Some(self.settings.as_ref()?.get(key)?.trim()).filter(|text| !text.is_empty())
    }

    pub(crate) fn setting_offers(&self) -> Result<SettingOffers, String> {
        let target = asmlab_registry::named(&self.machine)?;
        let error = self.set_own(&mut Settings::for_machine(target)).err();
        let (files, problems) = self.plan().map_or(Default::default(), |(it, settings)| {
            (it.files.clone(), self.build_from(&it.files, &settings).1)
        });
        // Only a refusal of the settings has no place in a source.
        let error = error.or(problems.into_iter().find(|it| it.place.is_none()).map(|it| it.message));
        Ok(SettingOffers {
            offers: offers(target),
            error,
            linked: files.into_iter().map(|file| file.name).collect(),
        })
    }
}
