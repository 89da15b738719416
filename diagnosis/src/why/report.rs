//! The result of diagnosing a walk, and its text.

use std::fmt;

use a3dnav::{PathStatus, Point};

pub struct Report {
    status: PathStatus,
    /// The path as far as it gets, with no budget and no limit on its points.
    pub points: Vec<Point>,
    pub length: f32,
    /// The reasons why the walk fails.
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
}

pub struct Finding {
    pub topic: Topic,
    pub text: String,
    /// The places that the text mentions, each with a short label for the picture.
    pub pins: Vec<(Point, String)>,
    /// The path that would be taken without this problem. May be empty.
    pub blocked_path: Vec<Point>,
}

/// What the picture of a finding highlights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    Width,
    Areas,
    Islands,
}

impl Report {
    pub fn new(status: PathStatus) -> Self {
        Self { status, points: Vec::new(), length: 0.0, findings: Vec::new(), notes: Vec::new() }
    }

    pub fn succeeds(&self) -> bool {
        self.status == PathStatus::Complete && self.findings.is_empty()
    }
}

impl Finding {
    pub fn new(topic: Topic, text: String) -> Self {
        Self { topic, text, pins: Vec::new(), blocked_path: Vec::new() }
    }

    pub fn pin(mut self, place: Point, label: impl Into<String>) -> Self {
        self.pins.push((place, label.into()));
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            _ if self.succeeds() => write!(out, "The walk succeeds, and is {:.2} m long.", self.length)?,
            PathStatus::Complete => write!(out, "The walk is too long.")?,
            status => write!(out, "The walk fails: its status is {}.", status.name())?,
        }
        let texts = self.findings.iter().map(|finding| &finding.text).chain(&self.notes);
        texts.into_iter().try_for_each(|text| write!(out, "\n{text}"))
    }
}
