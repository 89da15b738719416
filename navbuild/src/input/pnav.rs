//! Parses the `.pnav` of the Perro engine: vertices, triangles and off-mesh links, one to a line.

use std::str::FromStr;

use a3dnav::{Area, Link, Model, Point, WORLD_EXTENT};
use a3dnav_mapping::text::{self, number, quoted};
use anyhow::{Context, Error, Result, bail, ensure};

use super::axis::Up;
use super::polygon::normal;

/// A set of the layers 1 to 32, in which bit 0 is layer 1. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(u32);

impl Layers {
    pub const ALL: Self = Self(u32::MAX);
}

impl FromStr for Layers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bit = |layer: &str| 1_u32.checked_shl(layer.parse::<u32>().ok()?.checked_sub(1)?);
        let mask = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => text.split(',').try_fold(0, |mask, layer| Some(mask | bit(layer)?)),
        };
        let reason = || format!("{} is not a list of layers from 1 to 32, or a mask such as 0x3", quoted(text));
        mask.filter(|&mask| mask != 0).map(Self).with_context(reason)
    }
}

/// The triangles and links of the chosen layers.
pub struct Pnav {
    pub ground: Model,
    pub links: Vec<Link>,
}

/// Distinguishes `.pnav` from OBJ. Both write vertices alike, so the first statement of another kind decides.
pub fn is_pnav(text: &str) -> bool {
    let mut keywords = text::lines(text).filter_map(|(_, line)| words(line).next());
    matches!(keywords.find(|&keyword| keyword != "v"), Some("pnav" | "tri" | "link"))
}

pub fn parse(text: &str, up: Up, layers: Layers) -> Result<Pnav> {
    let found = Pnav { ground: Model::new(), links: Vec::new() };
    let mut file = Reader { up, layers, has_version: false, vertices: Vec::new(), triangles: 0, chosen: 0, found };
    for (number, line) in text::lines(text) {
        if let [keyword, values @ ..] = &words(line).collect::<Vec<_>>()[..] {
            file.statement(keyword, values).with_context(|| format!("line {number}"))?;
        }
    }
    ensure!(file.triangles > 0, "it has {} vertices and no triangles (lines that start with tri)", file.vertices.len());
    ensure!(file.chosen > 0, "none of its {} triangles is on the layers chosen with --layers", file.triangles);
    log::info!("Triangles used: {} of {}", file.chosen, file.triangles);
    Ok(file.found)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split('#').next().unwrap_or(line);
    line.split_ascii_whitespace()
}

struct Reader {
    up: Up,
    layers: Layers,
    has_version: bool,
    vertices: Vec<Point>,
    triangles: usize,
    chosen: usize,
    found: Pnav,
}

impl Reader {
    fn statement(&mut self, keyword: &str, words: &[&str]) -> Result<()> {
        let (values, options) = words.split_at(words.iter().take_while(|word| !word.contains('=')).count());
        if let Some(word) = options.iter().find(|word| !word.contains('=')) {
            bail!("{} is not an option, which is key=value with no spaces", quoted(word));
        }
        match keyword {
            "pnav" => {
                ensure!(matches!(words, [] | ["1"]), "only version 1 of .pnav can be read");
                ensure!(!std::mem::replace(&mut self.has_version, true), "the version is given twice");
            }
            "v" => self.vertices.push(self.points::<1>(words)?[0]),
            "tri" => self.triangle(values, Options(options))?,
            "link" => self.link(values, Options(options))?,
            // DOS programs end a text file with this character.
            "\x1a" => {}
            _ => bail!("{} is not a statement of .pnav", quoted(keyword)),
        }
        Ok(())
    }

    fn points<const N: usize>(&self, words: &[&str]) -> Result<[Point; N]> {
        let values = words.iter().map(|word| number(word)).collect::<Result<Vec<_>>>()?;
        ensure!(values.len() == 3 * N, "{} numbers are needed, but there are {}", 3 * N, values.len());
        if let Some(far) = values.iter().find(|value| value.abs() > WORLD_EXTENT) {
            bail!("{far} is beyond the {WORLD_EXTENT} m at which the world ends; is the file in metres?");
        }
        Ok(std::array::from_fn(|index| self.up.to_game(values.as_chunks().0[index])))
    }

    fn triangle(&mut self, values: &[&str], options: Options<'_>) -> Result<()> {
        let [a, b, c] = values else { bail!("a triangle needs 3 vertices, but has {}", values.len()) };
        let corner = |word: &str| {
            let index: u32 = word.parse().ok().with_context(|| format!("{} is not a vertex number", quoted(word)))?;
            let reason =
                || format!("a triangle uses vertex {index}, but {} come before it, from 0", self.vertices.len());
            self.vertices.get(index as usize).copied().with_context(reason)
        };
        let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
        let area = options.get(&["area"]).map_or(Ok(Area::DEFAULT), |word| {
            let area = word.parse::<u8>().ok().and_then(|number| Area::from_number(number.checked_sub(1)?));
            area.with_context(|| format!("the area {} is not from 1 to 32", quoted(word)))
        })?;
        let facing = normal([a, b, c])[2];
        ensure!(facing != 0.0, "the triangle has no area seen from above; is the up axis (--up) right?");
        self.triangles += 1;
        if options.layers()?.0 & self.layers.0 != 0 {
            // Perro allows either winding, so every triangle is turned to face up.
            self.found.ground.add_triangle(if facing > 0.0 { [a, b, c] } else { [a, c, b] }, area);
            self.chosen += 1;
        }
        Ok(())
    }

    fn link(&mut self, values: &[&str], options: Options<'_>) -> Result<()> {
        let [from, to] = self.points(values)?;
        let [cost, reach] = ["cost", "snap"].map(|key| options.get(&[key]).map_or(Ok(1.0), number).context(key));
        let (cost, reach) = (cost?, reach?);
        ensure!(cost > 0.0, "the cost must be above 0, not {cost}");
        ensure!(reach >= 0.0, "the snap must be 0 or more, not {reach}");
        let one_way = match options.get(&["bidirectional"]) {
            None | Some("true" | "1" | "yes") => false,
            Some("false" | "0" | "no") => true,
            Some(word) => bail!("bidirectional must be true or false, not {}", quoted(word)),
        };
        if options.layers()?.0 & self.layers.0 != 0 {
            let mut link = Link::new(from, to);
            (link.one_way, link.cost) = (one_way, cost);
            self.found.links.push(link);
        }
        Ok(())
    }
}

/// The `key=value` words of a statement. As in Perro, an unknown key is ignored and the first of a repeated key wins.
#[derive(Clone, Copy)]
struct Options<'a>(&'a [&'a str]);

impl<'a> Options<'a> {
    fn get(self, keys: &[&str]) -> Option<&'a str> {
        self.0.iter().find_map(|word| keys.iter().find_map(|key| word.strip_prefix(key)?.strip_prefix('=')))
    }

    fn layers(self) -> Result<Layers> {
        self.get(&["layers", "mask"]).map_or(Ok(Layers::ALL), str::parse)
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::World;

    use super::*;

    const PLAIN: &str = "v 0 1 0\nv 4 1 0\nv 0 1 -3\ntri 0 1 2 area=2 layers=1,3\n";

    fn areas(text: &str, layers: &str) -> Vec<u8> {
        let mut world = World::new();
        world.add(parse(text, Up::Y, layers.parse().unwrap()).unwrap().ground).unwrap();
        assert!(world.triangles().all(|(corners, _)| normal(corners) == [0.0, 0.0, 12.0]));
        let mut areas: Vec<_> = world.triangles().map(|face| face.1.number()).collect();
        areas.sort_unstable();
        areas
    }

    #[test]
    fn it_is_told_from_obj_with_or_without_its_version() {
        assert!(is_pnav(PLAIN) && is_pnav("# level\n\npnav 1"));
        assert!(!is_pnav("# tri\nv 0 0 0\nf 1 1 1") && !is_pnav("v 0 0 0"));
    }

    #[test]
    fn triangles_of_the_chosen_layers_face_up_with_their_areas() {
        let text = format!("{PLAIN}tri 2 1 0 mask=0x6 area=32 area=5 colour=red\ntri 0 2 1 # on every layer");
        assert_eq!(areas(&text, "1"), [0, 1]);
        assert_eq!(areas(&text, "2,32"), [0, 31]);
        assert_eq!(areas(&text, "0x4"), [0, 1, 31]);
    }

    #[test]
    fn links_keep_their_options_and_obey_the_layers() {
        let text = format!(
            "{PLAIN}link 1 2 3 4 5 6\nlink 0 0 0 1 1 1 layers=2\nlink 0 0 0 1 1 1 cost=2.5 snap=0 bidirectional=no"
        );
        let links = parse(&text, Up::Y, "1".parse().unwrap()).unwrap().links;
        let (from, to) = (Point::new(1.0, -3.0, 2.0), Point::new(4.0, -6.0, 5.0));
        assert_eq!(links[0], Link::new(from, to));
        assert!(matches!(links[1..], [Link { one_way: true, cost: 2.5, .. }]));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, message) in [
            ("pnav 2", "only version 1"),
            ("v 1,5 2 3", "\"1,5\" has a comma"),
            ("v 1 2 3 4", "3 numbers are needed, but there are 4"),
            ("v 1 2 30000", "30000 is beyond"),
            ("tri 0 1 3", "a triangle uses vertex 3, but 3 come before it"),
            ("tri 0 1 1", "the triangle has no area"),
            ("tri 0 1 2 area=0", "the area \"0\""),
            ("tri 0 1 2 area = 2", "\"2\" is not an option"),
            ("tri 0 1 2 layers=33", "\"33\" is not a list of layers"),
            ("tri 0 1 2 mask=0x0", "\"0x0\" is not a list of layers"),
            ("link 0 0 0 1 1 1 cost=0", "the cost must be above 0"),
            ("link 0 0 0 1 1 1 snap=0,5", "snap: \"0,5\" has a comma"),
            ("link 0 0 0 1 1 1 bidirectional=maybe", "bidirectional must be"),
            ("f 1 2 3", "\"f\" is not a statement"),
        ] {
            let error = parse(&format!("{PLAIN}{line}"), Up::Y, Layers::ALL).err().unwrap();
            assert!(format!("{error:#}").starts_with(&format!("line 5: {message}")), "{error:#}");
        }
    }
}
