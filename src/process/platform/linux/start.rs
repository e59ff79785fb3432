//! Starts a process as `posix_spawn` does, with limits and a sandbox added on the way.
//!
//! `Command::pre_exec` would do, but it forks, and copying our page tables takes longer than a
//! small program's whole run. Here the child borrows our memory until it calls `execve`, so until
//! then it must not allocate, lock or unwind.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::{io, iter, ptr};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::Gatekeeper;
use crate::process::launch::{Launch, Role};
use crate::process::platform::resource_limits::resource_limits;
use crate::process::platform::sandbox::errno::checked;
use crate::process::platform::{Sandbox, Spawn};

/// Shared with the child, which fills in the last two fields.
struct ChildSetup<'a> {
    argv: &'a [*const c_char],
    envp: &'a [*const c_char],
    folder: CString,
    streams: [RawFd; 3],
    limits: [(Resource, Rlimit); 4],
    role: Role,
    sandbox: Option<&'a Sandbox>,
    listener: Option<RawFd>,
    failure: Option<io::Error>,
}

/// Starts the leader of a new session, with `streams` as its descriptors 0, 1 and 2.
pub fn start(spawn: &Spawn, streams: [OwnedFd; 3]) -> io::Result<(Pid, Gatekeeper)> {
    let Launch { program, args, env, role, .. } = spawn.launch;
    let words = iter::once(program.as_os_str()).chain(args.iter().map(AsRef::as_ref));
    let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
    let variable = |(name, value): &(OsString, OsString)| [&**name, value].join(OsStr::new("="));
    let variables = env.iter().map(|it| c_string(&variable(it))).collect::<io::Result<Vec<_>>>()?;
    let mut setup = ChildSetup {
        argv: &pointers(&words),
        envp: &pointers(&variables),
        folder: c_string(spawn.folder.as_os_str())?,
        streams: streams.each_ref().map(AsRawFd::as_raw_fd),
        limits: resource_limits(spawn),
        role: *role,
        sandbox: spawn.sandbox,
        listener: None,
        failure: None,
    };
    let child = clone(&mut setup)?;
    // SAFETY: the child opened it in our table, and nothing else knows of it.
    let listener = setup.listener.map(|fd| unsafe { OwnedFd::from_raw_fd(fd) });
    if let Some(failure) = setup.failure {
        process::waitpid(Some(child), WaitOptions::empty())?;
        return Err(failure);
    }
    Ok((child, Gatekeeper::new(listener)))
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

/// Returns once the child has called `execve` or given up.
fn clone(setup: &mut ChildSetup) -> io::Result<Pid> {
    let mut flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    if setup.sandbox.is_some() {
        // So that the descriptor which the sandbox opens in the child is ours too.
        flags |= libc::CLONE_FILES;
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); 4096];
    // SAFETY: this thread is suspended while the child uses `stack` and `setup`, and the top of the
    // stack is aligned. Signals are blocked, so that none of our handlers runs in the child.
    unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr_range().end.cast();
        let child = checked(libc::clone(run_child, top, flags, ptr::from_mut(setup).cast()));
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        Ok(Pid::from_raw_unchecked(child?))
    }
}

extern "C" fn run_child(setup: *mut c_void) -> c_int {
    // SAFETY: `clone` passes its own exclusive reference, and sleeps until we are done with it.
    let setup = unsafe { &mut *setup.cast::<ChildSetup>() };
    setup.failure = become_program(setup).err();
    127
}

/// Returns only on failure.
fn become_program(setup: &mut ChildSetup) -> io::Result<()> {
    process::setsid()?;
    process::chdir(setup.folder.as_c_str())?;
    for (resource, limit) in setup.limits {
        process::setrlimit(resource, limit)?;
    }
    if setup.role == Role::Once {
        // The signal comes when the starting thread ends, which a worker outlives.
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
    }
    if let Some(sandbox) = setup.sandbox {
        setup.listener = sandbox.enter()?;
    }
    // SAFETY: these are plain system calls on values that the parent keeps alive. The descriptor
    // table is the child's own before it is changed, and both lists end with a null pointer.
    unsafe {
        let flags = libc::CLOSE_RANGE_UNSHARE | libc::CLOSE_RANGE_CLOEXEC;
        let unshared = checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, flags));
        // A kernel without this call has no sandbox either, so the table was never shared.
        if setup.sandbox.is_some() {
            unshared?;
        }
        for (target, stream) in (0..).zip(setup.streams) {
            checked(libc::dup2(stream, target))?;
        }
        for signal in 1..=libc::SIGSYS {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut());
        libc::execve(setup.argv[0], setup.argv.as_ptr(), setup.envp.as_ptr());
    }
    Err(io::Error::last_os_error())
}
