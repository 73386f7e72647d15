//! Messages on the standard streams.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::Serialize;
use serde_json::Value;

const LARGEST_MESSAGE: u64 = 128 << 20;
/// A value takes far more room in memory than in a message.
const MOST_VALUES: usize = 1_000_000;
const LONGEST_HEADER: u64 = 64 << 10;
const LENGTH: &str = "content-length:";

/// A message, or why it was none.
pub type Received = Result<Value, String>;

/// The client's messages, until it closes the stream. A bad one does not stop those after it.
pub fn listen() -> Receiver<Received> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = read(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    receiver
}

pub fn send(message: &impl Serialize) -> io::Result<()> {
    let (body, mut output) = (serde_json::to_vec(message)?, io::stdout().lock());
    output.write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat())?;
    output.flush()
}

/// The next message, unless the input has ended.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Received>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        // What is left of a bad message may come before the next header, on its line.
        length = line.rsplit_once(LENGTH).map_or(length, |(_, digits)| digits.trim().parse::<u64>().ok());
    }
    let Some(length) = length.filter(|&length| length <= LARGEST_MESSAGE) else {
        return Ok(Some(Err(format!(
            "a message needs a Content-Length of at most {} MiB",
            LARGEST_MESSAGE >> 20
        ))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok((body.len() as u64 == length).then(|| parsed(&body)))
}

fn parsed(body: &[u8]) -> Received {
    if values_in(body) > MOST_VALUES {
        return Err(format!("the message has more than {MOST_VALUES} values"));
    }
    serde_json::from_slice(body).map_err(|error| format!("the message is not JSON: {error}"))
}

/// Counts the marks that come before the items of lists and objects.
fn values_in(json: &[u8]) -> usize {
    let (mut count, mut is_quoted, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b',' | b'[' | b'{' if !is_quoted => count += 1,
            _ => {}
        }
    }
    count
}
