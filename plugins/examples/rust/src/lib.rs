//! This is an entrobench encoder. It codes runs of one byte: make it do better.

use std::slice::{from_raw_parts, from_raw_parts_mut};

/// Returns the number of bytes written, or None for an error. dst has room for twice src, and 1024 bytes.
fn encode(src: &[u8], dst: &mut [u8], level: i64) -> Option<usize> {
    let mut rest = src;
    let mut written = 0;
    while let Some(&byte) = rest.first() {
        let run = rest.iter().take(1 << level).take_while(|&&b| b == byte).count();
        dst.get_mut(written..written + 2)?.copy_from_slice(&[(run - 1) as u8, byte]);
        written += 2;
        rest = &rest[run..];
    }
    Some(written)
}

/// dst has the original length. The stream may be damaged.
fn decode(src: &[u8], dst: &mut [u8]) -> Option<usize> {
    let mut written = 0;
    for pair in src.chunks_exact(2) {
        let run = usize::from(pair[0]) + 1;
        dst.get_mut(written..written + run)?.fill(pair[1]);
        written += run;
    }
    Some(written)
}

// The rest is the interface of entrobench.h. The buffers are valid, and never null.

/// A parameter is optional. Sweep this one with -p ./target/release/libexample.so:level=1..8
#[no_mangle]
extern "C" fn entrobench_params() -> *const u8 {
    b"level=8 1..8 a run has at most 2^level bytes\n\0".as_ptr()
}

/// The parameters' values serve as the state.
#[no_mangle]
extern "C" fn entrobench_open(values: *const i64) -> *const i64 {
    values
}

#[no_mangle]
unsafe extern "C" fn entrobench_encode(values: *const i64, src: *const u8, n: usize, dst: *mut u8, cap: usize) -> i64 {
    encode(from_raw_parts(src, n), from_raw_parts_mut(dst, cap), *values).map_or(-1, |written| written as i64)
}

#[no_mangle]
unsafe extern "C" fn entrobench_decode(_: *const i64, src: *const u8, n: usize, dst: *mut u8, cap: usize) -> i64 {
    decode(from_raw_parts(src, n), from_raw_parts_mut(dst, cap)).map_or(-1, |written| written as i64)
}
