//! The styles. They use the terminal's own palette on its own background, so they suit light and
//! dark themes alike, and whatever a colour says, a symbol or an attribute says too.

use ratatui::style::{Color, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
/// The counterpart of the accent, such as the other side's.
pub const RIVAL: Style = Style::new().fg(Color::Magenta);
pub const KEY: Style = ACCENT.bold().not_dim();
pub const BADGE: Style = KEY.reversed();
pub const GOOD: Style = Style::new().fg(Color::Green).bold();
pub const WARM: Style = Style::new().fg(Color::Yellow).bold();
pub const BAD: Style = Style::new().fg(Color::Red).bold();
/// A filled shape. Blue is too dark for text on some themes.
pub const BACK: Style = Style::new().fg(Color::Blue);
