//! A piece of SVG, as data. The page builds its nodes from this, and so never parses markup.

use std::fmt::{self, Display};

use serde::Serialize;

/// A tag, its attributes, its text and its children.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Element(&'static str, Vec<(&'static str, String)>, String, Vec<Element>);

impl Element {
    pub(super) fn new(tag: &'static str) -> Self {
        Self(tag, Vec::new(), String::new(), Vec::new())
    }

    pub(super) fn group(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new("g").holding(children)
    }

    pub(super) fn path(data: impl Display) -> Self {
        Self::new("path").with("d", data)
    }

    pub(super) fn circle(radius: i32) -> Self {
        Self::new("circle").with("r", radius)
    }

    /// A rectangle from its left, top, width and height.
    pub(super) fn rectangle([x, y, width, height]: [i32; 4], rounding: i32) -> Self {
        let corner = Self::new("rect").with("x", x).with("y", y);
        corner.with("width", width).with("height", height).with("rx", rounding)
    }

    /// A square round the origin.
    pub(super) fn square(size: i32, rounding: i32) -> Self {
        Self::rectangle([-size / 2, -size / 2, size, size], rounding)
    }

    /// Text that is centred on the origin.
    pub(super) fn text(text: impl Display, size: i32) -> Self {
        let element = Self("text", Vec::new(), text.to_string(), Vec::new());
        element.with("font-size", size).with("dy", ".35em")
    }

    pub(super) fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.1.push((name, value.to_string()));
        self
    }

    pub(super) fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.3.extend(children);
        self
    }

    pub(super) fn fill(self, colour: impl Display) -> Self {
        self.with("fill", colour)
    }

    pub(super) fn stroke(self, colour: impl Display, width: i32) -> Self {
        self.with("stroke", colour).with("stroke-width", width)
    }

    pub(super) fn at(self, [x, y]: [i32; 2]) -> Self {
        self.with("transform", format_args!("translate({x} {y})"))
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tag, attributes, text, children) = self;
        write!(f, "<{tag}")?;
        attributes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}=\"{}\"", escaped(value)))?;
        write!(f, ">{}", escaped(text))?;
        children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{tag}>")
    }
}
