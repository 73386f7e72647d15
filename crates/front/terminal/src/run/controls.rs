//! Held keys and the mouse, which a terminal reports only once it is asked to.

use std::io;

use asmlab_core::Key;
use asmlab_session::QueueHost;

use super::display::Display;
use crate::keyboard::{Event, Mouse};
use crate::modes::Reports;

#[derive(Default)]
pub(super) struct Controls {
    releases: Option<Reports>,
    mouse: Option<Reports>,
    /// The keys that were down with the mouse's last event.
    modifiers: [Option<Key>; 3],
}

impl Controls {
    /// Asks the terminal for what the guest has begun to read.
    pub(super) fn keep_up_with(&mut self, host: &QueueHost, has_display: bool) -> io::Result<()> {
        if self.releases.is_none() && host.used_events() {
            self.releases = Some(Reports::releases()?);
        }
        if self.mouse.is_none() && host.used_mouse() && has_display {
            self.mouse = Some(Reports::mouse()?);
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, event: Event, host: &mut QueueHost, display: Option<&Display>) {
        match (event, display) {
            (Event::Release(key), _) => host.release(key),
            (Event::Mouse(Mouse { column, row, button, modifiers }), Some(display)) => {
                for (old, new) in std::mem::replace(&mut self.modifiers, modifiers).into_iter().zip(modifiers)
                {
                    match (old, new) {
                        (None, Some(key)) => host.hold(key),
                        (Some(key), None) => host.release(Some(key)),
                        _ => {}
                    }
                }
                let pixel = display.pixel_at(column, row);
                pixel.into_iter().for_each(|(x, y)| host.point(x, y));
                match button {
                    Some((button, true)) if pixel.is_some() => host.hold(button),
                    Some((button, false)) => host.release(Some(button)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
