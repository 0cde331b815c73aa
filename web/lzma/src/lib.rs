//! The streaming LZMA decoder with which `web/download.js` decompresses the other modules.
//! Browsers have no decoder of their own that is denser than gzip and available in all of them.

use lzma_rust2::{Action, LzmaStream, Status};
use wasm_bindgen::prelude::*;

const OUTPUT_BUFFER_SIZE: usize = 64 << 10;

#[wasm_bindgen]
pub struct Decoder(LzmaStream);

#[wasm_bindgen]
impl Decoder {
    pub fn create() -> Self {
        Self(LzmaStream::new_mem_limit(u32::MAX, None))
    }

    /// Returns all the output that `input` completes. With `is_last`, a truncated stream is an error.
    pub fn decode(&mut self, mut input: &[u8], is_last: bool) -> Result<Vec<u8>, JsError> {
        let action = if is_last { Action::Finish } else { Action::Run };
        let (mut output, mut buffer) = (Vec::new(), vec![0; OUTPUT_BUFFER_SIZE]);
        loop {
            let result = self.0.process(input, &mut buffer, action)?;
            input = &input[result.bytes_consumed..];
            output.extend_from_slice(&buffer[..result.bytes_produced]);
            let needs_input = result.bytes_consumed == 0 && result.bytes_produced == 0;
            if result.status == Status::StreamEnd || (needs_input && !is_last) {
                return Ok(output);
            } else if needs_input {
                return Err(JsError::new("the LZMA stream is truncated"));
            }
        }
    }
}
