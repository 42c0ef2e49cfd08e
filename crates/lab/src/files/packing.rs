//! Packing and unpacking, by each format's library. `infer` tells them apart.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use flate2::bufread::GzDecoder;
use plyworks::archive::Packing;

pub(super) type Source = Box<dyn BufRead + Send>;

/// As `zstd --long=31` packs large collections.
const MAX_WINDOW_LOG: u32 = if usize::BITS == 64 { 31 } else { 30 };

/// More than any one game takes, and less than a collection that was packed as one.
const MAX_TORN_BYTES: u64 = 16 << 10;

/// The packing of a file that begins so.
pub(super) fn of_bytes(head: &[u8]) -> Option<Packing> {
    use infer::archive::{is_bz2, is_gz, is_xz, is_zip, is_zst};
    let found = [
        (is_gz(head), Packing::Gzip),
        (is_bz2(head), Packing::Bzip2),
        (is_xz(head), Packing::Xz),
        (is_zst(head), Packing::Zstd),
        (is_zip(head), Packing::Zip),
    ];
    found.into_iter().find_map(|(is, packing)| is.then_some(packing))
}

/// What a stream holds, which may be several packed ones end to end.
pub(super) fn unpack(mut source: Source) -> io::Result<Source> {
    let unpacked: Box<dyn Read + Send> = match of_bytes(source.fill_buf()?) {
        None => return Ok(source),
        Some(Packing::Gzip) => Box::new(PaddedGzip(Some(GzDecoder::new(source)))),
        Some(Packing::Bzip2) => Box::new(bzip2::bufread::MultiBzDecoder::new(source)),
        Some(Packing::Xz) => Box::new(lzma_rust2::XzReader::new(source, true)),
        Some(Packing::Zstd) => {
            let mut decoder = zstd::Decoder::with_buffer(source)?;
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            Box::new(decoder)
        }
        Some(Packing::Zip) => return Err(io::Error::other("it is a zip inside another file")),
    };
    Ok(Box::new(BufReader::new(unpacked)))
}

/// If a file ends in a small packed stream that was cut short, the length of all before that.
pub(super) fn length_before_torn_end(file: &mut File, packing: Packing) -> io::Result<Option<u64>> {
    let (start, mut end) = (file.metadata()?.len().saturating_sub(MAX_TORN_BYTES), Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut end)?;
    let is_whole = |at: usize| {
        let stream = Box::new(io::Cursor::new(end[at..].to_vec()));
        unpack(stream).and_then(|mut stream| io::copy(&mut stream, &mut io::sink())).is_ok()
    };
    // Packed bytes may look like the start of a stream by chance, so the one before is tried too.
    let mut starts = (0..end.len()).rev().filter(|&at| of_bytes(&end[at..]) == Some(packing));
    let torn = starts.next().filter(|&at| !is_whole(at) && !starts.next().is_some_and(is_whole));
    Ok(torn.map(|at| start + at as u64).filter(|&length| length > 0))
}

/// Packs some bytes as a stream of their own, which can be added to the end of a packed file.
pub(super) fn pack(packing: Option<Packing>, bytes: &[u8], to: &mut impl Write) -> io::Result<()> {
    match packing {
        // A zip is one whole, which its writer packs.
        None | Some(Packing::Zip) => to.write_all(bytes),
        Some(Packing::Gzip) => {
            io::copy(&mut flate2::bufread::GzEncoder::new(bytes, Default::default()), to).map(drop)
        }
        Some(Packing::Bzip2) => {
            io::copy(&mut bzip2::bufread::BzEncoder::new(bytes, Default::default()), to).map(drop)
        }
        Some(Packing::Xz) => {
            let mut encoder = lzma_rust2::XzWriter::new(to, lzma_rust2::XzOptions::with_preset(3))?;
            encoder.write_all(bytes)?;
            encoder.finish().map(drop)
        }
        Some(Packing::Zstd) => {
            let mut encoder = zstd::Encoder::new(to, 0)?;
            encoder.include_checksum(true)?;
            encoder.write_all(bytes)?;
            encoder.finish().map(drop)
        }
    }
}

/// The members of a gzip file, without the zeros that fill its last block, which `flate2` refuses.
struct PaddedGzip(Option<GzDecoder<Source>>);

impl Read for PaddedGzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take() {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                self.0 = Some(member);
                return Ok(length);
            }
            let mut rest = member.into_inner();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}
