//! The text of `navbuild why` for a script.

use a3dnav::{Id, Point, Profile, Scratch};
use a3dnav_diagnosis::why::Diagnoser;
use a3dnav_diagnosis::{Scene, Walk, profile_options};
use anyhow::Result;

/// The most characters that a callback is given. With the script's own values, that is half of a default stack and heap.
const MAX_LENGTH: usize = 1000;
/// Room for the line that stands for those left out.
const LAST_LINE_ROOM: usize = 30;

pub struct Question {
    /// The lines that come before the explanation of the walk.
    pub opening: Vec<String>,
    pub from: Point,
    /// The walk leads to the first of these that has no ground, or else to the first. With none there is no walk.
    pub goals: Vec<Point>,
    pub profile: Profile,
    /// Whether the walker takes the scripts' doors whatever its profile says, as one does who follows somebody.
    pub takes_own_doors: bool,
}

impl Question {
    /// The trial queries build tables of their own within `table_limit` bytes, so that the server's stay prepared.
    pub fn answer(self, scene: &Scene, table_limit: usize) -> Result<String> {
        let Self { opening: mut lines, from, goals, profile, takes_own_doors } = self;
        let (scene, scratch) = (scene.isolated(profile.world, table_limit), &mut Scratch::new());
        let mut query = scene.overlay.query(&profile, scratch)?;
        if let Some(&to) = goals.iter().find(|&&goal| query.nearest(goal) == Ok(None)).or(goals.first()) {
            let (mut walk, mut diagnoser) =
                (Walk { from, to, profile, max_length: None }, Diagnoser::new(&scene.overlay));
            let (mut report, line) = (diagnoser.diagnose(&scene, &walk)?, query_line(&walk));
            if !report.succeeds() && takes_own_doors && !std::mem::replace(&mut walk.profile.doors, true) {
                let through_doors = diagnoser.diagnose(&without_baked_doors(&scene)?, &walk)?;
                report = if through_doors.succeeds() { through_doors } else { report };
            }
            lines.extend(report.to_string().lines().map(str::to_owned).chain((!report.succeeds()).then_some(line)));
        }
        Ok(lines.join("\n"))
    }
}

fn without_baked_doors(scene: &Scene) -> Result<Scene> {
    let mut scene = scene.clone();
    let mut baked_doors = scene.links().filter(|(id, link)| id.0 > Id::BAKED && link.door.is_some());
    baked_doors.try_for_each(|(id, _)| scene.overlay.remove(id))?;
    Ok(scene)
}

fn query_line(Walk { from, to, profile, .. }: &Walk) -> String {
    let numbers = [from, to].into_iter().flat_map(|&end| <[f32; 3]>::from(end)).map(|metres| format!(" {metres:.3}"));
    let options = profile_options(profile).into_iter().map(|(key, value)| format!(" {key}={value}"));
    format!("For navbuild: path{}", String::from_iter(numbers.chain(options)))
}

/// Leaves out the last lines of a text that is too long for a callback, and says so.
pub fn shortened(text: String) -> String {
    if text.len() <= MAX_LENGTH {
        return text;
    }
    let (kept, rest) = text.split_at(text[..MAX_LENGTH - LAST_LINE_ROOM].rfind('\n').unwrap_or(0));
    format!("{kept}\nLines left out: {}.", rest.trim_start().lines().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_loses_whole_lines_and_says_how_many() {
        let text = |lines| vec!["x".repeat(99); lines].join("\n");
        assert_eq!(shortened(text(10)), text(10));
        assert_eq!(shortened(text(12)), text(9) + "\nLines left out: 3.");
    }
}
