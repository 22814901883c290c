//! The heap of the page and of the worker, which both link this crate.

/// Sentences are many small allocations, which this makes faster than the standard allocator does.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// About how many bytes of memory a byte of a file or a record becomes.
const GROWTH: usize = 5;
const MOST_BYTES: usize = 256 << 20;

/// Grows the heap once for reading some bytes. Left to itself it would grow 64 KiB at a time, and
/// each time costs the browser far more than filling that. Pages that stay unused take no memory.
pub fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve_exact(bytes.saturating_mul(GROWTH).min(MOST_BYTES));
    std::hint::black_box(room);
}
