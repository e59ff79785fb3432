//! Linux's sandbox: Landlock for files, and a system-call filter for the rest.

pub mod errno;
pub mod filter;

use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::path::PathBuf;
use std::{io, ptr};

use errno::checked;
use filter::Filter;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

/// The rights that we ask for. An older kernel enforces those that it knows.
const RIGHTS: ABI = ABI::V6;

/// Rules made once, which any number of processes can enter.
pub struct Sandbox {
    ruleset: OwnedFd,
    filter: Filter,
}

impl Sandbox {
    pub fn available() -> Result<(), String> {
        const ASK_VERSION: u32 = 1;
        if filter::ARCHITECTURE.is_none() {
            return Err("the sandbox does not support this kind of processor".into());
        }
        let no_rules = ptr::null::<u8>();
        // SAFETY: with this flag the call takes no pointer and only returns a number.
        let version =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, no_rules, 0, ASK_VERSION) };
        if version < 1 {
            return Err("this kernel lacks Landlock (Linux 5.13 or later) or has it off".into());
        }
        Ok(())
    }

    /// With `vet_forks`, each new process waits for the gatekeeper's permission.
    pub fn new(readable: &[PathBuf], writable: &[PathBuf], vet_forks: bool) -> io::Result<Self> {
        let ruleset = ruleset(readable, writable).map_err(io::Error::other)?;
        let ruleset = ruleset.ok_or(io::ErrorKind::Unsupported)?;
        Ok(Self { ruleset, filter: Filter::new(vet_forks) })
    }

    /// Confines the calling process for good, and returns the gatekeeper's descriptor. Allocates
    /// nothing.
    pub(super) fn enter(&self) -> io::Result<Option<RawFd>> {
        set_no_new_privs(true)?;
        // Root may still override file modes, which a toolchain may need, but nothing else.
        let mut kept = capabilities(None)?;
        kept.permitted &= CapabilitySet::DAC_OVERRIDE;
        kept.effective &= CapabilitySet::DAC_OVERRIDE;
        kept.inheritable = CapabilitySet::empty();
        set_capabilities(None, kept)?;
        let ruleset = self.ruleset.as_raw_fd();
        // SAFETY: the call takes a descriptor and flags, and touches no memory.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) })?;
        self.filter.install()
    }
}

fn ruleset(readable: &[PathBuf], writable: &[PathBuf]) -> Result<Option<OwnedFd>, RulesetError> {
    let all = AccessFs::from_all(RIGHTS);
    let null_device = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .handle_access(AccessNet::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(RIGHTS)))?
        .add_rules(path_beneath_rules(writable, all))?
        .add_rules(path_beneath_rules(["/dev/null"], null_device))?;
    Ok(ruleset.into())
}
