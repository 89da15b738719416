//! The server of `navbuild view`. It hands the browser the page of `navbuild/page`, and answers that page's questions.
//!
//! The page holds the view, the walker and the edits, and sends what a question needs along with it. Only a crowd has
//! state here. `routes` lists the requests.

mod bounds;
mod chunk;
mod collision;
mod crowds;
mod explanation;
mod ground;
mod http;
mod members;
mod mesh_file;
mod moves;
mod page;
mod places;
mod reach;
mod routes;
mod snapshot;
mod summary;
mod survey;

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, anyhow};

pub use collision::Collision;
use http::{Request, Response, Status};
pub use mesh_file::MeshFile;
pub use snapshot::Contents;

pub struct Viewer {
    listener: TcpListener,
    port: u16,
    /// The first segment of every path. Other users of the machine, and other sites in the browser, do not know it.
    token: String,
    file: MeshFile,
}

impl Viewer {
    /// Listens on the loopback address, on any free port unless one is given.
    pub fn listen(file: MeshFile, port: Option<u16>) -> Result<Self> {
        let address = (Ipv4Addr::LOCALHOST, port.unwrap_or(0));
        let listener =
            TcpListener::bind(address).with_context(|| format!("cannot listen on {}:{}", address.0, address.1))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a token for the address: {error}"))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { port: listener.local_addr()?.port(), listener, token, file })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Answers requests until the process ends.
    pub fn serve(&self) -> ! {
        // The survey is made while the browser starts. Its first requests wait in the listener's queue.
        self.file.snapshot().ground(0).survey();
        http::serve(&self.listener, |request| self.answer(request))
    }

    fn answer(&self, request: &Request) -> Response {
        // A site whose name has been pointed at 127.0.0.1 sends that name. The port is free, since a tunnel may change it.
        let host = request.host.rsplit_once(':').map_or(request.host.as_str(), |(name, _)| name);
        if !["127.0.0.1", "localhost"].contains(&host) {
            return Response::refusal(Status::Forbidden, "The viewer answers only at 127.0.0.1 and localhost.");
        }
        match request.path.strip_prefix('/').and_then(|path| path.split_once('/')) {
            Some((token, name)) if token == self.token => routes::answer(&self.file, name, request),
            _ => Response::refusal(Status::Forbidden, "Open the whole address that navbuild view has printed."),
        }
    }
}
