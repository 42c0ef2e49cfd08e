//! The checksum that ends each table: CityHash 1.0.3, in its variant with CRC-32C, of each 16 MiB, and
//! then of those hashes. No portable library has that variant.

use std::num::Wrapping;

pub(super) const BYTES: usize = 16;
/// The sum of a larger file ends in another way.
pub(super) const MAX_FILE: usize = 256 << 20;
const CHUNK: usize = 16 << 20;
const ROUND: usize = 40;
const STRIDE: usize = 6 * ROUND;

type Word = Wrapping<u64>;
const K: Word = Wrapping(0xc3a5_c85c_97cb_3127);

pub(super) fn is_right(file: &[u8]) -> bool {
    let Some((data, sum)) = file.split_last_chunk::<BYTES>() else { return false };
    let hashes = data.chunks(CHUNK).flat_map(hash_chunk).flat_map(|word| word.0.to_le_bytes());
    cityhash_rs::cityhash_103_128(&Vec::from_iter(hashes)).rotate_left(64).to_le_bytes() == *sum
}

fn hash_chunk(data: &[u8]) -> [Word; 4] {
    if data.len() >= STRIDE {
        return hash_long(data, 0);
    }
    let mut padded = [0; STRIDE];
    padded[..data.len()].copy_from_slice(data);
    hash_long(&padded, !(data.len() as u32))
}

fn hash_long(data: &[u8], seed: u32) -> [Word; 4] {
    let word =
        |at: usize| Wrapping(data[at..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it)));
    let length = Wrapping(data.len() as u64);
    let first = [mix(word(96) + K, length), word(120) * K + length];
    let last = word(184) + Wrapping(seed.into());
    let mut state = [word(56) + K, word(96) + K, first[0], first[1], last, first[0] + first[1]];
    let mut crcs = [seed, 0, 0, 0, 0];
    for round in 0..data.len().div_ceil(ROUND) {
        let is_light = round % 2 == 0 && round < data.len() / STRIDE * 6;
        let (at, factor) =
            ((round * ROUND).min(data.len() - ROUND), if is_light { Wrapping(1) } else { K });
        state.rotate_left(1);
        for (lane, turn) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let turned = Wrapping(state[lane].0.rotate_right(turn ^ u32::from(is_light)));
            state[lane] = turned * factor + word(at + 8 * lane);
            crcs[lane] = !crc32c::crc32c_append(!crcs[lane], &state[lane].0.to_le_bytes());
        }
    }
    finish(first, state, crcs.map(|crc| Wrapping(crc.into())))
}

fn finish(first: [Word; 2], state: [Word; 6], crcs: [Word; 5]) -> [Word; 4] {
    let joined = [crcs[4] + (crcs[3] << 32), crcs[2] + (crcs[1] << 32)];
    let [a, b] = [mix(state[0], joined[0]), state[1] + joined[1]];
    let [c, d] = [mix(state[2], crcs[0]) + crcs[3], mix(state[3], state[4] + first[0])];
    let tail = [joined[0] + state[4], crcs[3] + mix(joined[1], state[5])];
    let sums = [mix(a, d) + tail[0], mix(b, c) + a, mix(tail[0], tail[1]) + c];
    let spread = |word: Word| fold(word * K) * K;
    let second = spread(a + sums[2]) + b;
    let third = spread(second) + c;
    let mut total = Wrapping(0);
    let steps = [
        sums[0] + sums[1] + sums[2] + joined[1],
        first[1] + second,
        third,
        spread(third + sums[0]),
    ];
    steps.map(|step| {
        total += step;
        total
    })
}

fn mix(low: Word, high: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    fold((high ^ fold((low ^ high) * FACTOR)) * FACTOR) * FACTOR
}

fn fold(word: Word) -> Word {
    word ^ (word >> 47)
}
