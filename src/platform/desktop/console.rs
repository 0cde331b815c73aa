//! The terminal, or on Windows the console, that the process may have.

use std::io::{self, IsTerminal};

/// Whether a person or another program reads standard error. False when a desktop launcher has
/// started the process.
pub fn has_stderr_reader() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal() || is_stderr_captured()
}

/// Launchers pass a log file, a socket or `/dev/null`, and programs a pipe.
#[cfg(unix)]
fn is_stderr_captured() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    let file = io::stderr().as_fd().try_clone_to_owned().map(std::fs::File::from);
    file.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.file_type().is_fifo())
}

#[cfg(windows)]
fn is_stderr_captured() -> bool {
    !std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null()
}

#[cfg(not(any(unix, windows)))]
fn is_stderr_captured() -> bool {
    true
}

#[cfg(windows)]
pub use windows::{close_unshared_console, set_control_handler};

#[cfg(windows)]
#[expect(unsafe_code, reason = "no crate wraps these calls as they are needed")]
mod windows {
    use std::io;
    use std::sync::Mutex;

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetConsoleCtrlHandler, SetStdHandle,
    };

    static HANDLER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

    /// Closes the console if no other process uses it, as after a double click.
    pub fn close_unshared_console() {
        let mut process_ids = [0; 2];
        // SAFETY: `process_ids` has the stated length, and no call retains a pointer.
        unsafe {
            if GetConsoleProcessList(process_ids.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 {
                // Windows may reuse the value of a closed handle for a file, which would then
                // receive the standard output.
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
        }
    }

    /// Runs `handler` inside the console's control handler. ctrlc runs it on another thread and
    /// returns at once, and Windows ends the process at that return when the console is closing.
    pub fn set_control_handler(handler: impl Fn() + Send + 'static) -> io::Result<()> {
        extern "system" fn handle_event(_: u32) -> i32 {
            if let Ok(Some(handler)) = HANDLER.lock().as_deref() {
                handler();
            }
            1
        }
        if let Ok(mut slot) = HANDLER.lock() {
            *slot = Some(Box::new(handler));
        }
        // SAFETY: `handle_event` has the required signature, and exists as long as the process.
        match unsafe { SetConsoleCtrlHandler(Some(handle_event), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }
}
