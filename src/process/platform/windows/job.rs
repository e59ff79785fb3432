//! A job object: it holds a program and all that it starts, and tracks what they use.

use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::process::Child;
use std::sync::Arc;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounts,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{PROCESS_SYNCHRONIZE, WaitForSingleObject};

use super::handles::{self, checked};
use super::threads::duration;
use crate::process::platform::MOST_PROCESSES;

const LONGEST_DEATH_MILLISECONDS: u32 = 1000;

/// Its processes die with its last clone, even if we crash.
#[derive(Clone)]
pub struct JobObject(Arc<OwnedHandle>);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room to show that there are too many.
#[repr(C)]
struct Members {
    count: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES + 1],
}

impl JobObject {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle of our own.
        let job = unsafe { handles::own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = Limits::default();
        // The second flag keeps a crash from opening a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the class, the pointer and the size are of one type.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                ptr::from_ref(&limits).cast(),
                size_of::<Limits>() as u32,
            )
        })?;
        Ok(Self(Arc::new(job)))
    }

    pub fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) })
    }

    /// Returns once its processes are gone, since until then their folder cannot be removed.
    pub fn kill(&self) {
        let open = |id| handles::open_process(id, PROCESS_SYNCHRONIZE);
        let doomed: Vec<OwnedHandle> = self.members().into_iter().flat_map(open).collect();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        for process in doomed {
            // SAFETY: the handle is open.
            unsafe { WaitForSingleObject(process.as_raw_handle(), LONGEST_DEATH_MILLISECONDS) };
        }
    }

    /// The ids of its living processes.
    pub fn members(&self) -> Vec<u32> {
        let mut members = Members { count: 0, listed: 0, ids: [0; _] };
        // SAFETY: the class is asked for with its own layout.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut members) };
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// Of all processes that it has ever held.
    pub fn cpu(&self) -> Duration {
        let mut accounts = Accounts::default();
        // SAFETY: the class is asked for with its own type.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) };
        duration(accounts.TotalUserTime + accounts.TotalKernelTime)
    }

    /// # Safety
    ///
    /// `T` must be the structure that belongs to `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (buffer, size) = (ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        let job = self.0.as_raw_handle();
        // SAFETY: the call writes at most `size` bytes, of the type that the caller vouches for.
        unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) };
    }
}
