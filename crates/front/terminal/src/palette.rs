//! The colours that a terminal has.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// None. A dot of a picture is lit where it differs from the commonest colour.
    Monochrome,
    /// The 256 colours of xterm.
    Indexed,
    Rgb,
}

impl Palette {
    pub fn of_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        // Few terminals still lack RGB, and many that have it do not say so.
        let lacks_rgb = variable("TERM_PROGRAM") == "Apple_Terminal" || !variable("STY").is_empty();
        if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
            Self::Monochrome
        } else if lacks_rgb && variable("COLORTERM").is_empty() {
            Self::Indexed
        } else {
            Self::Rgb
        }
    }

    /// Its nearest to `0x00RRGGBB`.
    pub fn colour(self, colour: u32) -> Color {
        let [_, red, green, blue] = colour.to_be_bytes();
        // The six levels of xterm's colour cube are 0, 95, 135, 175, 215 and 255.
        let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        match self {
            Self::Monochrome => Color::Reset,
            Self::Indexed => Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue)),
            Self::Rgb => Color::Rgb(red, green, blue),
        }
    }
}
