//! The view from above as shapes, each polygon in the colour of its mean height.

use std::io::{self, Write};

use a3dnav::{Mesh, Point};

use super::theme::{self, Colour, HeightColours, Pen};
use super::view::View;

pub const MARK: &str = "<!-- A navigation mesh, drawn by navbuild -->";

pub fn write(mesh: &Mesh, out: &mut impl Write) -> io::Result<()> {
    let (view, colours) = (View::of(mesh), HeightColours::of(mesh));
    let View { width, height, scale, .. } = view;
    writeln!(out, "{MARK}")?;
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" stroke-linecap="round">"#)?;
    writeln!(
        out,
        "<style>polygon{{{}}} path{{fill:none;{}}}</style>",
        style(Pen::edge(scale)),
        style(Pen::wall(scale))
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(theme::BACKGROUND))?;

    let mut polygons: Vec<_> = mesh
        .polygons()
        .map(|polygon| {
            (polygon.corners().map(|corner| corner.z).sum::<f32>() / polygon.corners().count() as f32, polygon)
        })
        .collect();
    polygons.sort_by(|a, b| a.0.total_cmp(&b.0));
    let place = |point: Point| view.project(point).map(|value| format!("{value:.2}")).join(",");
    for (height, polygon) in polygons {
        let corners = polygon.corners().map(place).collect::<Vec<_>>().join(" ");
        writeln!(
            out,
            r#"<polygon points="{corners}" fill="{}"/>"#,
            hex(theme::tinted(colours.at(height), polygon.area()))
        )?;
        let walls: String = polygon.walls().map(|[from, to]| format!("M{} {}", place(from), place(to))).collect();
        if !walls.is_empty() {
            writeln!(out, r#"<path d="{walls}"/>"#)?;
        }
    }
    writeln!(out, "</svg>")
}

fn style(pen: Pen) -> String {
    format!(
        "stroke:{};stroke-width:{:.2};stroke-opacity:{:.2};stroke-linejoin:round",
        hex(pen.colour),
        pen.width,
        pen.opacity
    )
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
