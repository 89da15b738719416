//! Parses the vertices, faces and material names of a Wavefront OBJ file. A material's name may select an area.

use std::ops::Range;

use a3dnav::{Area, Model, Point, WORLD_EXTENT, World};
use a3dnav_mapping::text::{self, number, quoted};
use anyhow::{Context, Result, anyhow, bail, ensure};

use super::axis::Up;
use super::options::KINDS;
use super::polygon;

/// Statements about appearance, grouping, lines and curves, none of which affects collision.
const IGNORED: &str = "vt vn vp o g s mg l p mtllib maplib usemap lod bevel c_interp d_interp shadow_obj trace_obj \
    cstype deg bmat step curv curv2 parm trim hole scrv sp end con ctech stech";

pub fn parse(text: &str, up: Up) -> Result<Model> {
    let mut file = Obj { up, area: Area::DEFAULT, vertices: Vec::new(), corners: Vec::new(), faces: Vec::new() };
    let mut words = Vec::new();
    let mut first_line = 0;
    let mut lines = text::lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        if words.is_empty() {
            first_line = number;
        }
        let line = line.split('#').next().unwrap_or(line).trim_ascii_end();
        let continued = line.strip_suffix('\\');
        words.extend(continued.unwrap_or(line).split_ascii_whitespace());
        // Only v and f are continued. In other statements a final backslash is more likely part of a Windows path.
        if continued.is_some() && matches!(words.first(), Some(&("v" | "f"))) && lines.peek().is_some() {
            continue;
        }
        if let [keyword, values @ ..] = &words[..] {
            file.statement(keyword, values, first_line).with_context(|| format!("line {first_line}"))?;
        }
        words.clear();
    }
    file.into_model()
}

struct Face {
    corners: Range<usize>,
    area: Area,
    line: usize,
}

/// The file as read so far. Faces are resolved last, since a face may use a vertex that is listed after it.
struct Obj {
    up: Up,
    area: Area,
    vertices: Vec<Point>,
    /// The vertex indices of all faces, from 0. Each face has a range of them.
    corners: Vec<usize>,
    faces: Vec<Face>,
}

impl Obj {
    fn statement(&mut self, keyword: &str, values: &[&str], line: usize) -> Result<()> {
        match keyword {
            "v" => self.vertex(values)?,
            "f" | "fo" => self.face(values, line)?,
            "usemtl" => self.area = material_area(values),
            "surf" => bail!("a free-form surface cannot be baked; export it as polygons"),
            _ if IGNORED.split(' ').any(|known| known == keyword) => {}
            // DOS programs end a text file with this character.
            "\x1a" => {}
            _ if self.vertices.is_empty() => {
                bail!("{} is not a statement of OBJ; {KINDS}", quoted(keyword))
            }
            _ => bail!("{} is not a statement of OBJ", quoted(keyword)),
        }
        Ok(())
    }

    fn vertex(&mut self, values: &[&str]) -> Result<()> {
        let mut position = [0.0; 3];
        for (index, word) in values.iter().enumerate() {
            let value = number(word)?;
            if let Some(coordinate) = position.get_mut(index) {
                *coordinate = value;
            }
        }
        // A weight or a colour may follow the position.
        ensure!(matches!(values.len(), 3 | 4 | 6 | 7), "a vertex needs x, y and z, but has {} numbers", values.len());
        self.vertices.push(self.up.to_game(position));
        Ok(())
    }

    fn face(&mut self, values: &[&str], line: usize) -> Result<()> {
        let (count, most) = (values.len(), polygon::MAX_CORNERS);
        ensure!((3..=most).contains(&count), "a face needs from 3 to {most} corners, but has {count}");
        let start = self.corners.len();
        for word in values {
            let digits = word.split('/').next().unwrap_or(word);
            let index: isize = digits.parse().map_err(|_| anyhow!("{} is not a vertex number", quoted(word)))?;
            let listed = self.vertices.len();
            self.corners.push(match index {
                0 => bail!("a face uses vertex 0, but vertices count from 1"),
                1.. => index.unsigned_abs() - 1,
                _ => listed
                    .checked_add_signed(index)
                    .ok_or_else(|| anyhow!("a face uses vertex {index}, but only {listed} come before it"))?,
            });
        }
        self.faces.push(Face { corners: start..self.corners.len(), area: self.area, line });
        let triangles = (self.corners.len() - 2 * self.faces.len()) as u64;
        ensure!(triangles <= World::MAX_FACES, "the file passes the limit of {} triangles", World::MAX_FACES);
        Ok(())
    }

    fn into_model(self) -> Result<Model> {
        ensure!(
            !self.faces.is_empty(),
            "it has {} vertices and no faces (lines that start with f)",
            self.vertices.len()
        );
        let mut model = Model::new();
        let mut corners = Vec::new();
        for face in &self.faces {
            corners.clear();
            for &index in &self.corners[face.corners.clone()] {
                corners.push(self.corner(index).with_context(|| format!("line {}", face.line))?);
            }
            polygon::triangulate(&corners, |triangle| model.add_triangle(triangle, face.area));
        }
        log::info!("Faces read: {}", self.faces.len());
        Ok(model)
    }

    fn corner(&self, index: usize) -> Result<Point> {
        let (number, listed) = (index + 1, self.vertices.len());
        let corner =
            *self.vertices.get(index).ok_or_else(|| anyhow!("a face uses vertex {number}, but there are {listed}"))?;
        ensure!(
            corner.is_within_extent(),
            "vertex {number} of this face lies at {corner} in the game, but the world ends {WORLD_EXTENT} m from the \
             origin along each axis; is the file in metres?"
        );
        Ok(corner)
    }
}

/// The area that a material is named after. Blender's suffix for copies, as in `road.001`, is ignored.
fn material_area(words: &[&str]) -> Area {
    let [name] = words else { return Area::DEFAULT };
    let original = name.rsplit_once('.').filter(|(_, copy)| copy.parse::<u16>().is_ok()).map_or(*name, |split| split.0);
    Area::from_name(original).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "v 0 1 0\nv 4 1 0\nv 0 1 -3\nusemtl Road\nf 1 2 3\n";

    fn triangles(bytes: &[u8], up: Up) -> Result<Vec<([Point; 3], Area)>> {
        let mut world = World::new();
        world.add(parse(&text::from_file(bytes)?, up)?)?;
        Ok(world.triangles().collect())
    }

    #[test]
    fn y_up_turns_into_the_games_axes_and_z_up_does_not() {
        let y_up = [[0.0, 0.0, 1.0], [4.0, 0.0, 1.0], [0.0, 3.0, 1.0]].map(Point::from);
        assert_eq!(triangles(PLAIN.as_bytes(), Up::Y).unwrap(), [(y_up, Area::ROAD)]);
        assert_eq!(triangles(PLAIN.as_bytes(), Up::Z).unwrap()[0].0[2], Point::new(0.0, 1.0, -3.0));
    }

    #[test]
    fn however_it_is_saved_a_file_means_the_same() {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{PLAIN}").encode_utf16().flat_map(bytes).collect();
        let forms: [Vec<u8>; _] = [
            PLAIN.replace('\n', "\r\n").into(),
            PLAIN.replace('\n', "\r").into(),
            PLAIN.replace(' ', " \t").trim_end().into(),
            format!("\u{feff}{PLAIN}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            [b"# \xc4\xee\xec caf\xe9\no \xc4\xee\xec\nmtllib C:\\maps\\\n", PLAIN.as_bytes()].concat(),
            PLAIN.replace("f 1 2 3", "vt 0 0\nvn 0 1 0\nf -3/1 -2//1 \\\n -1/1/1 # the road").into(),
            PLAIN.replace("v 4 1 0", "v +4. 1e0 -0 0.5 0.5 0.5").replace("Road", "road.001").into(),
            format!("usemtl area1\nf 1 2 3\n{}", PLAIN.replace("f 1 2 3", "")).into(),
        ];
        let plain = triangles(PLAIN.as_bytes(), Up::Y).unwrap();
        for form in forms {
            assert_eq!(triangles(&form, Up::Y).unwrap(), plain, "{}", form.escape_ascii());
        }
    }

    #[test]
    fn a_material_that_names_no_area_ends_the_one_before() {
        let found = triangles(format!("{PLAIN}usemtl roadside\nf 3 2 1").as_bytes(), Up::Y).unwrap();
        assert_eq!(found.iter().map(|face| face.1).collect::<Vec<_>>(), [Area::ROAD, Area::DEFAULT]);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, message) in [
            ("v 1,5 2 3", "line 6: \"1,5\" has a comma"),
            ("v 1 2", "line 6: a vertex needs x, y and z, but has 2"),
            ("v 1 nan 2", "line 6: \"nan\" is not a finite number"),
            ("f 1 2", "line 6: a face needs from 3"),
            ("f 0 1 2", "line 6: a face uses vertex 0"),
            ("f 1 2 4", "line 6: a face uses vertex 4, but there are 3"),
            ("f 1 2 -4", "line 6: a face uses vertex -4"),
            ("f 1 2 3.0", "line 6: \"3.0\" is not a vertex number"),
            ("v 0 25000 0\r\nf 1 2 4", "line 7: vertex 4 of this face lies at (0.00, -0.00, 25000.00)"),
            ("F 1 2 3", "line 6: \"F\" is not a statement"),
            ("surf 0 1 0 1 1 2 3", "line 6: a free-form surface"),
            (&format!("f{}", " 1".repeat(10_001)), "line 6: a face needs from 3 to 10000 corners"),
        ] {
            let error = format!("{:#}", triangles(format!("{PLAIN}{line}").as_bytes(), Up::Y).unwrap_err());
            assert!(error.starts_with(message), "{error}");
        }
    }
}
