//! Ctrl-Z, which a terminal in raw mode leaves to the program.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::{self, Signal};
use rustix::termios::tcgetpgrp;

use super::events::Event;
use super::{Terminal, restore, take_over};

/// How long a signal that has woken the program may take to come through the channel.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

impl Terminal {
    /// Gives the terminal back to the shell until `fg`, or until the signal that this returns.
    pub fn suspend(&mut self) -> io::Result<Option<i32>> {
        let began = Instant::now();
        restore();
        loop {
            // The whole group, or the shell would go on waiting for a script that started this.
            process::kill_current_process_group(Signal::TSTP)?;
            // Keys that were read before the stop are dropped here.
            while let Ok(event) = self.events.recv_timeout(SIGNAL_DELAY) {
                if let Event::Signal(signal) = event? {
                    return Ok(Some(signal));
                }
            }
            // A game cannot go on after `bg`.
            if !is_in_background() {
                break;
            }
        }
        take_over()?;
        self.time_suspended += began.elapsed();
        self.has_mouse = false;
        // The screen is blank now, so the next frame must be drawn whole.
        self.inner.swap_buffers();
        Ok(None)
    }
}

fn is_in_background() -> bool {
    tcgetpgrp(io::stdout()).is_ok_and(|foreground| foreground != process::getpgrp())
}
