//! Plays the pinned games. The status is the number of the first line whose hash differs, or 0,
//! since in WebAssembly nothing is printed.

use std::process::ExitCode;

use winze::pins::{PINNED, hashes};

fn main() -> ExitCode {
    let mut first_difference = None;
    for (number, line) in (1_u8..).zip(hashes().lines()) {
        let differs = PINNED.lines().nth(usize::from(number) - 1) != Some(line);
        println!("{line}{}", if differs { " differs" } else { "" });
        if differs {
            first_difference.get_or_insert(number);
        }
    }
    first_difference.unwrap_or(0).into()
}
