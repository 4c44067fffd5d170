//! The loss curves of a training run, as SVG.

use std::io;

use plotters::prelude::*;

/// Those of one epoch.
pub struct Losses {
    pub training: f64,
    pub held_out: Option<f64>,
}

struct Curve {
    label: &'static str,
    colour: RGBColor,
    /// An epoch, from 1, and its loss.
    points: Vec<(usize, f64)>,
}

pub fn loss_curves(epochs: &[Losses]) -> io::Result<String> {
    let mut svg = String::new();
    draw(epochs, &mut svg).map_err(io::Error::other)?;
    Ok(svg)
}

fn draw(epochs: &[Losses], svg: &mut String) -> Result<(), DrawingAreaErrorKind<io::Error>> {
    let curve = |label, colour, loss: fn(&Losses) -> Option<f64>| {
        let points = (1..).zip(epochs).filter_map(|(epoch, losses)| Some((epoch, loss(losses)?)));
        Curve { label, colour, points: points.filter(|(_, loss)| loss.is_finite()).collect() }
    };
    let curves = [
        curve("training", RGBColor(0x1f, 0x6f, 0xd0), |losses| Some(losses.training)),
        curve("held out", RGBColor(0xd9, 0x5f, 0x02), |losses| losses.held_out),
    ];
    let losses = || curves.iter().flat_map(|curve| &curve.points).map(|&(_, loss)| loss);
    let lowest = losses().reduce(f64::min).unwrap_or(0.0);
    let highest = losses().fold(0.0, f64::max);

    let area = SVGBackend::with_string(svg, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d(1..epochs.len().max(2), lowest - 0.05..highest + 0.05)?;
    let font = ("sans-serif", 16);
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(font)
        .x_desc("epoch")
        .y_desc("loss, nats a letter")
        .draw()?;
    for Curve { label, colour, points } in curves.into_iter().filter(|curve| !curve.points.is_empty()) {
        let line = colour.stroke_width(2);
        let series = LineSeries::new(points, line).point_size(u32::from(epochs.len() < 40) * 2);
        chart.draw_series(series)?.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).label_font(font).draw()?;
    area.present()
}
