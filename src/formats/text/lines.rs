//! Lines of bytes from a stream, whatever its line ends and byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use super::ReadError;

/// Holds a whole 4096 x 4096 board on one line, and bounds what input without line ends can cost.
const LONGEST_LINE: usize = 32 << 20;
const BUFFER_BYTES: usize = 64 << 10;

#[cfg(not(feature = "unstable-no-decoder"))]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(feature = "unstable-no-decoder")]
type Decoded<R> = R;

/// How long a line may grow, given how it starts.
type Allowance = fn(&[u8]) -> Option<usize>;

pub(crate) struct Lines<R> {
    input: BufReader<Decoded<Fused<R>>>,
    number: u64,
    allowance: Allowance,
    /// The last line ended in CR. Waiting to see whether LF follows would stall at a terminal.
    after_carriage_return: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Lines<R> {
        let input = Fused(Some(input));
        #[cfg(not(feature = "unstable-no-decoder"))]
        let input = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Lines { input, number: 0, allowance: |_| None, after_carriage_return: false, ended: false }
    }

    /// Lets some lines be longer. Junk is still refused at the usual length.
    pub(crate) fn allowing(self, allowance: Allowance) -> Lines<R> {
        Lines { allowance, ..self }
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Replaces `line` by the next one, without its line end. False at the end of the input.
    #[inline]
    pub(crate) fn read(&mut self, line: &mut Vec<u8>) -> Result<bool, ReadError> {
        line.clear();
        while !self.ended {
            let chunk = match self.input.fill_buf() {
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    return Err(self.give_up(line, format!("cannot read the input: {error}")));
                }
            };
            self.ended = chunk.is_empty();
            if std::mem::take(&mut self.after_carriage_return) && chunk.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let end = line_end(chunk);
            let length = end.unwrap_or(chunk.len());
            if line.try_reserve(length).is_err() {
                return Err(self.give_up(line, "the line does not fit in memory".to_owned()));
            }
            line.extend_from_slice(&chunk[..length]);
            self.after_carriage_return = chunk.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if line.len() > LONGEST_LINE {
                self.refuse_unless_allowed(line)?;
            }
            if end.is_some() || self.ended && !line.is_empty() {
                self.number += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cold]
    fn refuse_unless_allowed(&mut self, line: &[u8]) -> Result<(), ReadError> {
        let longest = (self.allowance)(line).unwrap_or(LONGEST_LINE);
        if line.len() <= longest {
            return Ok(());
        }
        let message = format!("the line is longer than {} MiB; expected a line end", longest >> 20);
        Err(self.give_up(line, message))
    }

    fn give_up(&mut self, line: &[u8], message: String) -> ReadError {
        self.ended = true;
        ReadError::new(self.number + 1, 0, line, message)
    }
}

/// Stays ended. The search for a byte-order mark swallows one end of input, and a terminal would
/// then wait for a second Ctrl-D.
pub(crate) struct Fused<R>(pub(crate) Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        if length == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(length)
    }
}

/// Most lines are a few bytes long, and end before a vector search would have started.
#[inline]
fn line_end(chunk: &[u8]) -> Option<usize> {
    let (near, far) = chunk.split_at(chunk.len().min(12));
    let near_end = near.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    near_end.or_else(|| Some(near.len() + memchr::memchr2(b'\n', b'\r', far)?))
}
