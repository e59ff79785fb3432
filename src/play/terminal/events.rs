//! Keys, clicks, signals and hang-ups, gathered into one channel by threads that sleep in between.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, thread};

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::play::input::{self, Input, Moment};

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Input(Input, Moment),
    Paste(String, Moment),
    Redraw,
    Escape,
    Interrupt,
    /// Ctrl-Z.
    #[cfg(unix)]
    Suspend,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
    Signal(i32),
}

type Events = Sender<io::Result<Event>>;

/// A channel that already carries the process's signals.
pub fn channel() -> io::Result<(Events, Receiver<io::Result<Event>>)> {
    let (sender, receiver) = mpsc::channel();
    #[cfg(unix)]
    {
        forward_signals(sender.clone())?;
        watch_for_hang_up(sender.clone());
    }
    Ok((sender, receiver))
}

/// Inputs are timed as they are read, so that slow drawing cannot change a typist's speed.
pub fn read_input(events: Events, opened: Instant) {
    thread::spawn(move || {
        loop {
            let read = event::read().map(|event| translate(event, opened.elapsed()));
            let Some(event) = read.transpose() else { continue };
            let has_failed = event.is_err();
            if events.send(event).is_err() || has_failed {
                return;
            }
        }
    });
}

fn translate(event: event::Event, at: Moment) -> Option<Event> {
    match event {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key, at),
        event::Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Event::Input(Input::Click((mouse.column, mouse.row).into()), at))
        }
        event::Event::Paste(text) => Some(Event::Paste(text, at)),
        event::Event::Resize(..) => Some(Event::Redraw),
        _ => None,
    }
}

fn translate_key(key: KeyEvent, at: Moment) -> Option<Event> {
    let held = |modifier| key.modifiers.contains(modifier);
    let code = match (key.code, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT)) {
        (KeyCode::Esc, ..) => return Some(Event::Escape),
        (KeyCode::Char('c' | 'C'), true, _) => return Some(Event::Interrupt),
        #[cfg(unix)]
        (KeyCode::Char('z' | 'Z'), true, false) => return Some(Event::Suspend),
        // These are a line feed and a backspace, as some terminals send them.
        (KeyCode::Char('j'), true, false) => KeyCode::Enter,
        (KeyCode::Char('h'), true, false) => KeyCode::Backspace,
        // Windows reports AltGr as both, and some letters need it.
        (code, false, false) | (code, true, true) => code,
        _ => return None,
    };
    let code = match code {
        KeyCode::Char(character) => input::KeyCode::Char(character),
        KeyCode::Enter => input::KeyCode::Enter,
        KeyCode::Tab => input::KeyCode::Tab,
        KeyCode::Up => input::KeyCode::Up,
        KeyCode::Down => input::KeyCode::Down,
        KeyCode::Left => input::KeyCode::Left,
        KeyCode::Right => input::KeyCode::Right,
        KeyCode::Home => input::KeyCode::Home,
        KeyCode::End => input::KeyCode::End,
        KeyCode::Backspace => input::KeyCode::Backspace,
        _ => return None,
    };
    Some(Event::Input(Input::Key(code), at))
}

#[cfg(unix)]
fn forward_signals(events: Events) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in &mut signals {
            if events.send(Ok(Event::Signal(signal))).is_err() {
                // The terminal is restored already, so the signal can have its usual effect.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

/// A terminal can close without a SIGHUP, and crossterm then reads it in an endless loop.
#[cfg(unix)]
fn watch_for_hang_up(events: Events) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
            let _ = events.send(Ok(Event::Signal(signal_hook::consts::SIGHUP)));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(modifiers: KeyModifiers, kind: KeyEventKind) -> Option<Event> {
        let key = KeyEvent::new_with_kind(KeyCode::Char('a'), modifiers, kind);
        translate(event::Event::Key(key), Moment::ZERO)
    }

    #[test]
    fn releases_and_shortcuts_are_not_letters() {
        let letter = Some(Event::Input(Input::Key(input::KeyCode::Char('a')), Moment::ZERO));
        assert_eq!(key(KeyModifiers::NONE, KeyEventKind::Press), letter);
        assert_eq!(key(KeyModifiers::CONTROL | KeyModifiers::ALT, KeyEventKind::Press), letter);
        assert_eq!(key(KeyModifiers::NONE, KeyEventKind::Release), None);
        assert_eq!(key(KeyModifiers::CONTROL, KeyEventKind::Press), None);
    }
}
