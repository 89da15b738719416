//! As much of HTTP/1.1 as the page uses, with a limit on everything that a client sends. `httparse` reads the heads.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// Browsers send the cookies of every other program on 127.0.0.1 too.
const MAX_HEAD: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
const MAX_BODY: usize = 256 << 10;
const MAX_CONNECTIONS: usize = 64;
/// A connection that is silent for this long is closed.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// The pause after a failed `accept`, as when the process has run out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// The page may load only its own files, and no other page may embed it or learn its address.
const COMMON_HEADERS: &str = "Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: no-referrer\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub struct Request {
    pub method: String,
    /// Without any query string.
    pub path: String,
    /// Empty if the header is missing.
    pub host: String,
    pub body: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Status {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    Conflict = 409,
    LengthRequired = 411,
    ContentTooLarge = 413,
    HeadTooLarge = 431,
    Unavailable = 503,
}

pub struct Response {
    status: Status,
    content_type: &'static str,
    body: Cow<'static, [u8]>,
}

impl Response {
    pub fn ok(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status: Status::Ok, content_type, body: body.into() }
    }

    /// The reason is plain text, which the page shows as it is.
    pub fn refusal(status: Status, reason: impl Into<String>) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: reason.into().into_bytes().into() }
    }

    fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let (status, content_type, length) = (self.status as u16, self.content_type, self.body.len());
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n{COMMON_HEADERS}\r\n"
        );
        stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(&self.body))
    }
}

/// Gives each connection a thread.
pub fn serve(listener: &TcpListener, answer: impl Fn(&Request) -> Response + Sync) -> ! {
    // Each connection's thread holds a clone, so the count is right even after a panic.
    let connections = Arc::new(());
    thread::scope(|scope| {
        loop {
            let Ok((stream, _)) = listener.accept() else {
                thread::sleep(ACCEPT_PAUSE);
                continue;
            };
            // An error in reading or writing means that the client has gone, which concerns no other client.
            if Arc::strong_count(&connections) > MAX_CONNECTIONS {
                let reason = format!("The viewer serves at most {MAX_CONNECTIONS} connections at once.");
                Response::refusal(Status::Unavailable, reason).write(&stream).ok();
                continue;
            }
            let (connection, answer) = (Arc::clone(&connections), &answer);
            scope.spawn(move || {
                converse(&stream, answer).ok();
                drop(connection);
            });
        }
    })
}

fn converse(stream: &TcpStream, answer: impl Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IDLE_TIME))?;
    stream.set_write_timeout(Some(IDLE_TIME))?;
    let mut reader = BufReader::new(stream);
    loop {
        match read_request(&mut reader)? {
            Ok((request, Next::Request)) => answer(&request).write(stream)?,
            Ok((request, Next::Close)) => return answer(&request).write(stream),
            Err(refusal) => {
                refusal.write(stream)?;
                // Closing with unread bytes would reset the connection, and the client could lose the reason.
                stream.shutdown(Shutdown::Write)?;
                return io::copy(&mut reader.take(16 * MAX_BODY as u64), &mut io::sink()).map(drop);
            }
        }
    }
}

/// What follows a request on its connection.
enum Next {
    Request,
    Close,
}

/// Reads a request, or gives the response that refuses it.
fn read_request(reader: &mut impl BufRead) -> io::Result<Result<(Request, Next), Response>> {
    let refuse = |status, reason: String| Ok(Err(Response::refusal(status, reason)));
    let (mut head, mut limited) = (Vec::new(), reader.by_ref().take(MAX_HEAD as u64));
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if limited.read_until(b'\n', &mut head)? > 0 {
            continue;
        } else if head.len() < MAX_HEAD {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        return refuse(Status::HeadTooLarge, format!("The request's head is longer than {MAX_HEAD} bytes."));
    }
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    let (Ok(httparse::Status::Complete(_)), Some(method), Some(target)) =
        (parsed.parse(&head), parsed.method, parsed.path)
    else {
        return refuse(Status::BadRequest, format!("This is not HTTP/1.1 with at most {MAX_HEADERS} headers."));
    };
    let header = |name: &str| {
        let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    let length = header("Content-Length").map_or(Ok(0), |length| length.parse::<u64>());
    let (Ok(length), None) = (length, header("Transfer-Encoding")) else {
        return refuse(Status::LengthRequired, "A request's body needs a Content-Length.".to_owned());
    };
    if length > MAX_BODY as u64 {
        return refuse(Status::ContentTooLarge, format!("The request is larger than {MAX_BODY} bytes."));
    }
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body)?;
    let is_last = parsed.version == Some(0) || header("Connection").is_some_and(|it| it.eq_ignore_ascii_case("close"));
    let path = target.split_once('?').map_or(target, |(path, _)| path).to_owned();
    let request = Request { method: method.to_owned(), path, host: header("Host").unwrap_or_default().into(), body };
    Ok(Ok((request, if is_last { Next::Close } else { Next::Request })))
}
