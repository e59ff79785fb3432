//! The loop: draw the top screen, then sleep until there is an input or a frame is due.

use std::io;

use super::Terminal;
use super::events::Event;
use crate::play::app::App;

/// Why the program left the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Signal(i32),
}

/// Shows `app` until its first screen is left. The terminal is as it was when this returns.
pub fn run(app: &mut App) -> io::Result<Ending> {
    let mut terminal = Terminal::open()?;
    while app.depth() > 0 {
        let on_escape = if app.depth() > 1 { "menu" } else { "quit" };
        let now = terminal.now();
        terminal.catch_mouse(app.uses_mouse(now))?;
        terminal.draw(|buffer| app.draw(Some(on_escape), buffer, now))?;
        match terminal.wait(app.next_frame(now))? {
            Event::Input(input, at) => app.handle(input, at),
            Event::Paste(text, at) => app.paste(&text, at),
            Event::Redraw => app.tick(terminal.now()),
            Event::Escape => app.go_back(),
            Event::Interrupt => break,
            #[cfg(unix)]
            Event::Suspend => {
                if let Some(signal) = terminal.suspend()? {
                    return Ok(Ending::Signal(signal));
                }
            }
            Event::Signal(signal) => return Ok(Ending::Signal(signal)),
        }
    }
    Ok(Ending::Quit)
}
