//! The engines of the page in `web/`: the checker and the games, for a browser to drive.
//!
//! The page calls one function. An engine then asks for its job, and for whatever else it needs of a
//! machine, as `host` describes. `web/src/protocol.ts` has the same types.

#[cfg(feature = "web-check")]
mod check;
mod host;
mod platform;
#[cfg(feature = "web-play")]
mod play;

#[cfg(feature = "web-check")]
use check::work;
use host::Question;
#[cfg(feature = "web-play")]
use play::work;

platform::export!(serve);

fn serve() {
    host::tell(&match work() {
        Ok(result) => Question::Done { result },
        Err(error) => Question::Failed { message: error.to_string() },
    });
}
