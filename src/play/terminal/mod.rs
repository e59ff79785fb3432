//! The full-screen terminal, which is put back as it was however the program ends.

mod events;
mod output;
pub mod run;
#[cfg(unix)]
mod suspend;

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Instant;
use std::{env, io, panic};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use events::Event;
use output::Output;
use ratatui::prelude::{Buffer, Color, CrosstermBackend};

use super::input::Moment;

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// Never dropped: its own clean-up panics if the terminal has hung up.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Output>>>,
    events: Receiver<io::Result<Event>>,
    opened: Instant,
    /// The games' clock stands still while the program is suspended.
    time_suspended: Moment,
    has_colour: bool,
    has_mouse: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let opened = Instant::now();
        let backend = CrosstermBackend::new(Output::default());
        let (sender, events) = events::channel()?;
        let this = Self {
            inner: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            events,
            opened,
            time_suspended: Moment::ZERO,
            has_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            has_mouse: false,
        };
        // Restoring comes first, or the message would vanish with the alternate screen.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report_panic(info);
        }));
        take_over()?;
        events::read_input(sender, opened);
        Ok(this)
    }

    pub fn now(&self) -> Moment {
        self.opened.elapsed().saturating_sub(self.time_suspended)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let drawn = self.inner.draw(|frame| {
            let buffer = frame.buffer_mut();
            draw(buffer);
            // Left to crossterm, NO_COLOR would also reset bold and reverse at each change of colour.
            if !self.has_colour {
                for cell in &mut buffer.content {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            }
        });
        drawn.map(drop)
    }

    pub fn catch_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Sleeps until something happens, or until `deadline`.
    pub fn wait(&self, deadline: Option<Moment>) -> io::Result<Event> {
        let timeout = deadline.map_or(Moment::MAX, |at| at.saturating_sub(self.now()));
        // A reader that stops sends its error first, so only the deadline can end the wait empty.
        let mut event = self.events.recv_timeout(timeout).unwrap_or(Ok(Event::Redraw))?;
        if let Event::Input(_, at) | Event::Paste(_, at) = &mut event {
            *at = at.saturating_sub(self.time_suspended);
        }
        Ok(event)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN_OVER.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    // Old Windows consoles lack this. A paste there is told by its speed.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried even if one fails, and a terminal that is gone needs none of them.
fn restore() {
    if IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No input makes the program panic, so this test runs itself again in a terminal and does.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        const IS_CHILD: &str = "TURNWISE_TEST_PANIC";
        if env::var_os(IS_CHILD).is_some() {
            let _terminal = Terminal::open().unwrap();
            panic!("the message");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(IS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();

        assert!(!child.wait().unwrap().success());
        let (_, after) = output.split_once("\x1b[?1049l").expect("the alternate screen is left");
        assert!(after.contains("the message"), "{output:?}");
        assert_eq!(pty.master.get_termios(), modes);
    }
}
