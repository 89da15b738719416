//! Renders the view from above as SVG, by the painter's algorithm. Each polygon gets the colour of its mean height.

use std::cmp::Ordering;
use std::io::{self, Write};

use a3dnav::Point;
use tiny_skia::{Path, PathSegment};

use super::band::bands;
use super::clearance::Clearance;
use super::drawing::{Drawing, Figure};
use super::ground::Ground;
use super::theme::{self, Colour, Pen};

pub const SIGNATURE: &str = "<!-- A navigation mesh, drawn by navbuild -->";
/// The width of a character divided by the font size, in common monospaced fonts.
const ADVANCE: f32 = 0.6;

pub fn write(ground: &Ground<'_>, drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let (width, height, scale, font) = (ground.view.width, drawing.height, ground.view.scale, drawing.font);
    writeln!(out, "{SIGNATURE}")?;
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" stroke-linecap="round">"#)?;
    writeln!(
        out,
        "<style>polygon{{{}}} .wall{{fill:none;{}}} text{{font:{:.1}px monospace;fill:{}}}</style>",
        style(Pen::edge(scale)),
        style(Pen::wall(scale)),
        font.advance() / ADVANCE,
        hex(theme::TEXT)
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(theme::BACKGROUND))?;
    write_ground(ground, out)?;
    for figure in &drawing.figures {
        match figure {
            Figure::Stroke(path, pen) => {
                writeln!(out, r#"<path d="{}" style="fill:none;{}"/>"#, data(path), style(*pen))
            }
            Figure::Fill(path, colour) => writeln!(out, r#"<path d="{}" fill="{}"/>"#, data(path), hex(*colour)),
            Figure::Text([x, top], text) => {
                writeln!(out, r#"<text x="{x}" y="{}">{text}</text>"#, top + 0.75 * font.height())
            }
        }?;
    }
    writeln!(out, "</svg>")
}

fn write_ground(ground: &Ground<'_>, out: &mut impl Write) -> io::Result<()> {
    let polygons = ground.polygons.iter().map(|bounded| bounded.polygon).enumerate().map(|(index, polygon)| {
        (polygon.corners().map(|corner| corner.z).sum::<f32>() / polygon.corners().count() as f32, index, polygon)
    });
    let mut polygons: Vec<_> = polygons.collect();
    polygons.sort_by(|a, b| ground.subject.rank(a.0).partial_cmp(&ground.subject.rank(b.0)).unwrap_or(Ordering::Equal));
    let place = |point: Point| ground.view.project(point).map(|value| format!("{value:.2}")).join(",");
    for (height, index, polygon) in polygons {
        let corners = polygon.corners().map(place).collect::<Vec<_>>().join(" ");
        writeln!(out, r#"<polygon points="{corners}" fill="{}"/>"#, hex(ground.palette.at(index, height)))?;
        let walls: String = polygon.walls().map(|[from, to]| format!("M{} {}", place(from), place(to))).collect();
        if !walls.is_empty() {
            writeln!(out, r#"<path class="wall" d="{walls}"/>"#)?;
        }
    }
    if ground.subject.radius.is_some() {
        write!(out, r#"<path fill="{}" fill-opacity="{}" d=""#, hex(theme::TOO_NEAR), theme::TOO_NEAR_OPACITY)?;
        for rows in bands(&ground.view, ground.view.window[3] as usize) {
            let strip = Clearance::of(ground, &ground.floors(rows.clone()), rows);
            for [column, row, length] in strip.iter().flat_map(Clearance::runs) {
                write!(out, "M{column},{row}h{length}v1h-{length}z")?;
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

fn data(path: &Path) -> String {
    let at = |point: tiny_skia::Point| format!("{:.2},{:.2}", point.x, point.y);
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(by, to) => format!("Q{} {}", at(by), at(to)),
        PathSegment::CubicTo(first, second, to) => format!("C{} {} {}", at(first), at(second), at(to)),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}

fn style(pen: Pen) -> String {
    format!(
        "stroke:{};stroke-width:{:.2};stroke-opacity:{:.2};stroke-linejoin:round{}",
        hex(pen.colour),
        pen.width,
        pen.opacity,
        pen.dots.map_or(String::new(), |period| format!(";stroke-dasharray:0 {period}"))
    )
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
