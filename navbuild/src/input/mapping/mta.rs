//! Parses the XML maps of Multi Theft Auto (MTA).

use std::borrow::Cow;
use std::collections::BTreeMap;

use a3dnav_mapping::map::{ANY, Map, Object, Removal};
use a3dnav_mapping::text::{self, quoted};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub fn is_xml(text: &str) -> bool {
    text.trim_ascii_start().starts_with('<')
}

/// `None` for XML that is not a map.
pub fn parse(text: &str) -> Result<Option<Map>> {
    // Namespaces are not resolved, since real maps use prefixes that they do not declare.
    let mut reader = Reader::from_str(text);
    // End tags are matched here, since one too many is common in maps that were pasted together.
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names, config.allow_unmatched_ends) = (true, false, true);
    let mut ends = text::lines(text).map(|(_, line)| line.as_ptr().addr() + line.len() - text.as_ptr().addr());
    let (mut line, mut line_end) = (0, None);
    let mut line_at = |offset: u64| {
        while line_end.is_none_or(|end| (end as u64) < offset) {
            let Some(end) = ends.next() else { break };
            (line, line_end) = (line + 1, Some(end));
        }
        line
    };

    let (mut map, mut open) = (None::<Map>, OpenElements::default());
    loop {
        let line = line_at(reader.buffer_position());
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(_) if map.is_none() && !text.contains("<map") => return Ok(None),
            Err(error) => bail!("line {}: {error}", line_at(reader.error_position())),
        };
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                if matches!(event, Event::Start(_)) {
                    open.push(element.name().0);
                }
                match (&mut map, element.name().0) {
                    (None, "map") => map = Some(Map::default()),
                    (None, _) => return Ok(None),
                    (Some(map), name) => {
                        let read = match name {
                            "object" => add_object(map, element, line, 0),
                            // A building is in every dimension.
                            "building" => add_object(map, element, line, ANY),
                            "removeWorldObject" => removal(element).map(|removal| map.removals.push(removal)),
                            _ => Ok(()),
                        };
                        map.unreadable.extend(read.err().map(|error| (line, format!("{name}: {error:#}"))));
                    }
                }
            }
            Event::End(element) => {
                let was_open = open.close(element.name().0).map_err(|error| anyhow!("line {line}: {error}"))?;
                if let Some(map) = map.as_mut().filter(|_| !was_open) {
                    map.notice(line, format!("this end tag of {} closes nothing", quoted(element.name().0)));
                }
            }
            Event::Eof => {
                ensure!(open.stack.is_empty(), "line {line}: the file ends before </map>: it is cut short");
                return Ok(map);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct OpenElements {
    stack: Vec<String>,
    /// How often each name is in the stack.
    counts: BTreeMap<String, usize>,
}

impl OpenElements {
    fn push(&mut self, name: &str) {
        self.stack.push(name.to_owned());
        *self.counts.entry(name.to_owned()).or_default() += 1;
    }

    /// Returns false if no element of that name is open. Fails if one is, but is not the innermost.
    fn close(&mut self, name: &str) -> Result<bool> {
        let Some(count) = self.counts.get_mut(name).filter(|count| **count > 0) else { return Ok(false) };
        *count -= 1;
        let innermost = self.stack.pop().unwrap_or_default();
        ensure!(innermost == name, "the element {} ends before {} does", quoted(name), quoted(&innermost));
        Ok(true)
    }
}

fn add_object(map: &mut Map, element: &BytesStart<'_>, line: usize, default_world: i32) -> Result<()> {
    let attributes = Attributes::of(element)?;
    if attributes.get("attachTo").is_some() {
        map.attached += 1;
    } else if attributes.get("collisions").is_some_and(|value| value.eq_ignore_ascii_case("false")) {
        map.non_colliding += 1;
    } else {
        let (model, position) = (attributes.integer("model", None)?, attributes.floats(POSITION, None)?.into());
        let angles = attributes.floats(["rotX", "rotY", "rotZ"], Some(0.0))?;
        let worlds = vec![attributes.integer("dimension", Some(default_world))?];
        if attributes.floats(["scale", "scaleX", "scaleY", "scaleZ"], Some(1.0)).ok() != Some([1.0; 4]) {
            map.notice(line, "this object's scale is ignored, since SA-MP cannot scale objects");
        }
        map.objects.push(Object { line, model, position, angles, worlds, moved_as: None });
    }
    Ok(())
}

const POSITION: [&str; 3] = ["posX", "posY", "posZ"];

fn removal(element: &BytesStart<'_>) -> Result<Removal> {
    let attributes = Attributes::of(element)?;
    Ok(Removal {
        model: attributes.integer("model", None)?,
        lod_model: Some(attributes.integer("lodModel", Some(0))?).filter(|&model| model > 0),
        centre: attributes.floats(POSITION, None)?.into(),
        radius: attributes.floats(["radius"], None)?[0],
        interior: attributes.integer("interior", Some(0))?,
    })
}

/// The names and values of an element's attributes, sorted by name.
struct Attributes<'a>(Vec<(&'a str, Cow<'a, str>)>);

impl<'a> Attributes<'a> {
    fn of(element: &'a BytesStart<'_>) -> Result<Self> {
        let mut all = Vec::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            all.push((attribute.key.0, attribute.value));
        }
        all.sort_unstable();
        if let Some(pair) = all.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            bail!("{} is given twice", quoted(pair[0].0));
        }
        Ok(Self(all))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.trim())
    }

    fn read<T>(&self, name: &str, default: Option<T>, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        match self.get(name) {
            Some(value) => parse(value).with_context(|| name.to_owned()),
            None => default.with_context(|| format!("{name} is missing")),
        }
    }

    fn integer(&self, name: &str, default: Option<i32>) -> Result<i32> {
        self.read(name, default, |word| {
            word.parse().ok().with_context(|| format!("{} is not a whole number", quoted(word)))
        })
    }

    fn floats<const N: usize>(&self, names: [&str; N], default: Option<f32>) -> Result<[f32; N]> {
        let mut values = [0.0; N];
        for (value, name) in values.iter_mut().zip(names) {
            *value = self.read(name, default, text::number)?;
        }
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::Point;

    use super::*;

    /// `$` stands for a model and a position.
    fn read(elements: &str) -> Result<Map> {
        let elements = elements.replace('$', "posZ='3' model=\"700\" posX=\" 1.5\" posY=\"-2\"");
        let text = format!("<?xml version=\"1.0\"?>\r\n<map edf:definitions=\"editor_main\">\r{elements}\n</map>");
        Ok(parse(&text)?.unwrap())
    }

    #[test]
    fn objects_and_removals_are_found_at_any_depth_with_their_defaults() {
        let map = read(
            "<object $/><objective $/><!-- <object $/> -->\n\
             <team name='R&D'>R&D<object $ rotZ='30' rotX='10' dimension='-1' scale='2'></object></team>\n\
             <removeWorldObject $ radius='5' lodModel='701' interior='-1'/><removeWorldObject $ radius='6' lodModel='0'/>\n\
             <object $ collisions='false'/><object $ attachTo='car'/><object $ collisions='false'/>",
        )
        .unwrap();
        let at = Point::new(1.5, -2.0, 3.0);
        let object = |line, angles, world| Object {
            line,
            model: 700,
            position: at,
            angles,
            worlds: vec![world],
            moved_as: None,
        };
        assert_eq!(map.objects, [object(3, [0.0; 3], 0), object(4, [10.0, 0.0, 30.0], -1)]);
        let removal = |lod_model, radius, interior| Removal { model: 700, lod_model, centre: at, radius, interior };
        assert_eq!(map.removals, [removal(Some(701), 5.0, -1), removal(None, 6.0, 0)]);
        assert_eq!((map.attached, map.non_colliding, map.notices.iter().map(|it| it.0).collect()), (1, 2, vec![4]));
    }

    #[test]
    fn a_building_is_an_object_of_every_world() {
        let map = read("<building $ rotZ='30'/><building $ collisions='false'/>").unwrap();
        assert!(matches!(&map.objects[..], [Object { angles: [0.0, 0.0, 30.0], worlds, .. }] if *worlds == [ANY]));
        assert_eq!(map.non_colliding, 1);
    }

    #[test]
    fn an_end_tag_too_many_loses_nothing() {
        let map = read("<object $/></object>\n</map>\n<object $/>").unwrap();
        assert_eq!((map.objects.len(), map.notices.iter().map(|it| it.0).collect()), (2, vec![3, 6]));
    }

    #[test]
    fn an_element_that_cannot_be_read_is_reported() {
        for (element, reason) in [
            ("<object model='1'/>", "object: posX is missing"),
            ("<object $ rotX='1,5'/>", "object: rotX: \"1,5\" has a comma"),
            ("<object $ dimension='all'/>", "object: dimension: \"all\" is not a whole number"),
            ("<object $ model='2'/>", "object: \"model\" is given twice"),
            ("<removeWorldObject $/>", "removeWorldObject: radius is missing"),
        ] {
            let map = read(element).unwrap();
            assert!(matches!(&map.unreadable[..], [(3, found)] if found.starts_with(reason)), "{map:?}");
        }
    }

    #[test]
    fn broken_xml_is_an_error_and_other_xml_is_no_map() {
        assert!(read("<object $>").unwrap_err().to_string().starts_with("line 4: "));
        assert!(parse("<map>\n<object/>").unwrap_err().to_string().starts_with("line 2: the file ends"));
        assert!(parse("<!-- \n<map></map>").is_err() && parse("<!-- notes").unwrap().is_none());
        assert_eq!(parse("<meta><map src='a.map'/></meta>").unwrap(), None);
    }
}
