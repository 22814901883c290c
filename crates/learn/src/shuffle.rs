//! A shuffle that is the same on every machine.

/// The library's own draws `usize`s, which differ between 32 and 64 bits.
pub fn shuffle<T>(items: &mut [T], random: &mut fastrand::Rng) {
    for last in 1..items.len() {
        items.swap(last, random.u32(..=last as u32) as usize);
    }
}
