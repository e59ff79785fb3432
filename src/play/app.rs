//! The loop: draw the top screen, then sleep until there is an input or a frame is due.

use std::io;

use super::keeper::Keeper;
use super::screen::{self, Screen};
use super::terminal::{Event, Terminal};

/// Why the program left the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Signal(i32),
}

/// Shows `first` until it is left. The terminal is as it was when this returns.
pub fn run(first: Box<dyn Screen>, keeper: &mut Keeper) -> io::Result<Ending> {
    let mut screens = vec![first];
    let ending = show(&mut screens, keeper);
    screens.iter_mut().for_each(|screen| screen.close(keeper));
    ending
}

fn show(screens: &mut Vec<Box<dyn Screen>>, keeper: &mut Keeper) -> io::Result<Ending> {
    let mut terminal = Terminal::open()?;
    loop {
        let on_escape = if screens.len() > 1 { "menu" } else { "quit" };
        let Some(top) = screens.last_mut() else { return Ok(Ending::Quit) };
        let now = terminal.now();
        terminal.catch_mouse(top.uses_mouse(now))?;
        terminal.draw(|buffer| screen::draw(top.as_mut(), on_escape, buffer, now))?;
        match terminal.wait(top.next_frame(now))? {
            Event::Input(input, at) => {
                let opened = top.handle(input, at, keeper);
                screens.extend(opened);
            }
            Event::Paste(text, at) => top.paste(&text, at, keeper),
            Event::Redraw => {}
            Event::Escape => {
                top.close(keeper);
                screens.pop();
                if let Some(below) = screens.last_mut() {
                    below.resume(keeper);
                }
            }
            Event::Interrupt => return Ok(Ending::Quit),
            Event::Signal(signal) => return Ok(Ending::Signal(signal)),
        }
    }
}
