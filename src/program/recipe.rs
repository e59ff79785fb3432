//! All that is known about running one built program.

use super::launch::Launch;
use super::platform::{Role, Status};
use super::{Error, Options};
use crate::check::{Probe, Variable, Warning};
use crate::staging::{Cause, Staging};

/// Work that is put off until it is needed. It gives `None` where it cannot be done.
pub type Later<T> = Box<dyn Fn(&Options) -> Result<Option<T>, Error> + Send + Sync>;

/// Makes a special form of the program. It gives `None` where the compiler cannot.
pub type Probes = Box<dyn Fn(&Probe, &Options) -> Result<Option<Recipe>, Error> + Send + Sync>;

/// Finds the cause of an unclean exit in standard error.
pub type TraceReader = fn(&str, &Staging) -> Option<Cause>;

pub struct Recipe {
    pub launch: Launch,
    /// What the runtime needs for itself, in bytes.
    pub runtime_memory: u64,
    pub read_trace: TraceReader,
    /// Whether an unclean status is a crash even without a trace.
    pub is_crash: fn(&Status) -> bool,
    pub warnings: Vec<Warning>,
    pub staging: Staging,
    pub worker: Option<Later<WorkerPlan>>,
    pub probes: Option<Probes>,
    pub uninitialised: Vec<Variable>,
}

/// How to start a warm worker for the program.
#[derive(Clone)]
pub struct WorkerPlan {
    pub launch: Launch,
    pub role: Role,
}

impl Recipe {
    pub fn new(launch: Launch, runtime_memory: u64, read_trace: TraceReader) -> Self {
        Self {
            launch,
            runtime_memory,
            read_trace,
            is_crash: |_| true,
            warnings: Vec::new(),
            staging: Staging::default(),
            worker: None,
            probes: None,
            uninitialised: Vec::new(),
        }
    }

    /// What went wrong in a run that ended by itself, if anything.
    pub fn cause(&self, status: Status, stderr: &[u8]) -> Option<Cause> {
        let plain = match &status {
            Status::Code(0) => return None,
            Status::Code(code) => format!("exit code {code}"),
            Status::Fault(fault) => fault.clone(),
        };
        let stderr = String::from_utf8_lossy(stderr).replace("\r\n", "\n");
        let found = (self.read_trace)(&stderr, &self.staging);
        found.or((self.is_crash)(&status).then(|| Cause::crash(&plain, None)))
    }
}
