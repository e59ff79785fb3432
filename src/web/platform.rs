//! The border between WebAssembly and the page, and all the unsafe code of the engine.
//!
//! It is written out, and not generated, so that the page can suspend the engine in `settle`.

#![allow(unsafe_code)]

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a question, and returns the length of its answer.
    fn put_question(bytes: *const u8, length: usize) -> usize;

    fn take_answer(into: *mut u8);

    /// Returns once a run that uses promises has ended. Meanwhile the browser's event loop turns.
    #[cfg(feature = "web-check")]
    pub safe fn settle();
}

pub fn ask(question: &[u8]) -> Vec<u8> {
    // SAFETY: the page reads only this many bytes.
    let length = unsafe { put_question(question.as_ptr(), question.len()) };
    let mut answer = vec![0; length];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { take_answer(answer.as_mut_ptr()) };
    answer
}

/// Makes `$function` the one that the page calls.
macro_rules! export {
    ($function:path) => {
        // SAFETY: nothing else in the module has this name.
        #[allow(unsafe_code)]
        #[unsafe(export_name = "serve")]
        extern "C" fn exported() {
            $function();
        }
    };
}
pub(super) use export;
