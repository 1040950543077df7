//! The speed section as a bar chart: each engine's steps a second, relative to the faster peer.

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

use crate::sections::speed::Race;
use crate::table::{milliseconds, ratio};

const COLOURS: [&str; 3] = ["#4cc9f0", "#f4a261", "#9d8df1"];
const WIDTH: f64 = 760.0;
const LEFT: f64 = 124.0;
const TOP: f64 = 76.0;
const LONGEST_BAR: f64 = 500.0;
const BAR_PITCH: f64 = 15.0;
const GROUP_PITCH: f64 = 58.0;

pub fn draw(races: &[Race]) -> Document {
    let height = TOP + GROUP_PITCH * races.len() as f64 + 4.0;
    let unit = LONGEST_BAR / races.iter().map(Race::lead).fold(1.0, f64::max);
    let baseline = Line::new().set("x1", LEFT + unit).set("x2", LEFT + unit).set("y1", TOP - 6.0);
    let mut chart = Document::new()
        .set("viewBox", (0, 0, WIDTH, height))
        .set("width", WIDTH)
        .set("font-family", "system-ui, sans-serif")
        .set("font-size", 12)
        .set("fill", "#c9d1e0")
        .add(bar(0.0, 0.0, [WIDTH, height], "#11151f").set("rx", 10))
        .add(text(20.0, 30.0, "Speed, relative to the faster of Box2D and Rapier").set("font-size", 16))
        .add(baseline.set("y2", height - 12.0).set("stroke", "#3a4258"));
    for (index, ((label, _), colour)) in races[0].means.iter().zip(COLOURS).enumerate() {
        let x = LEFT + 90.0 * index as f64;
        chart = chart.add(bar(x, 46.0, [11.0; 2], colour)).add(text(x + 17.0, 56.0, label));
    }
    for (group, race) in races.iter().enumerate() {
        let top = TOP + GROUP_PITCH * group as f64;
        chart = chart.add(text(LEFT - 12.0, top + 25.0, race.workload).set("text-anchor", "end").set("font-size", 13));
        for (index, (&(_, seconds), colour)) in race.means.iter().zip(COLOURS).enumerate() {
            let (y, speed) = (top + BAR_PITCH * index as f64, race.fastest_peer() / seconds);
            let time = format!("{} ms", milliseconds(seconds));
            let label = if index == 0 { format!("{}, {time}", ratio(speed)) } else { time };
            chart = chart.add(bar(LEFT, y, [(unit * speed).round(), 12.0], colour));
            chart = chart.add(text((LEFT + unit * speed.max(1.0)).round() + 7.0, y + 10.0, &label));
        }
    }
    chart
}

fn bar(x: f64, y: f64, [width, height]: [f64; 2], colour: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("rx", 2).set("fill", colour)
}

fn text(x: f64, y: f64, words: &str) -> Text {
    Text::new(words).set("x", x).set("y", y)
}
