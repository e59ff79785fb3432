//! A whole check, as the command line, `grade` and the browser all run it.

use crate::check::{self, Error, Listener, Report, Request};
use crate::locate::{self, Rebuilder};

/// Judges `program`. If it fails and `locates` is set, this then searches for the faulty line.
/// The search takes a while, so `before_search` gets the report as it stands by then.
pub fn check_and_locate(
    request: &Request,
    program: &dyn Rebuilder,
    locates: bool,
    listener: Listener,
    before_search: impl FnOnce(&Report),
) -> Result<Report, Error> {
    let (mut report, baseline) = check::check(request, program, listener)?;
    if let Some(baseline) = baseline.filter(|_| locates && report.source.language.is_some()) {
        before_search(&report);
        locate::locate(&mut report, &baseline, program, listener);
    }
    locate::tracing::trace(&mut report, request, program);
    Ok(report)
}
