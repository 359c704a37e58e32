// A Plotly chart in the page's theme. A change redraws it once, where Streamlit's own draws twice.

import "../plotly.min.js"; // from the Python package, which the app serves
import { componentOf, element } from "./base.js";

function templateOf(node) {
  const style = getComputedStyle(node);
  const [color, bgcolor, line] = ["text-color", "background-color", "border-color"].map((name) =>
    style.getPropertyValue(`--st-${name}`),
  );
  const font = { family: style.fontFamily, size: 12, color };
  const axis = { gridcolor: line, tickcolor: line, zerolinecolor: line, automargin: true };
  const title = { font: { size: 14 }, standoff: 12 };
  return {
    layout: {
      font,
      paper_bgcolor: bgcolor,
      plot_bgcolor: bgcolor,
      title: { x: 0, font: { size: 16, weight: "bold" } },
      hoverlabel: { font, bgcolor, bordercolor: line },
      xaxis: { ...axis, title, showgrid: false, zeroline: false },
      yaxis: { ...axis, title, ticklabelstandoff: 4 },
    },
  };
}

class Chart {
  constructor(root) {
    // Plotly's styles are the document's, so the plot lies outside the component's shadow tree.
    this.plot = root.getRootNode().host.appendChild(element("div"));
    root.append(element("slot"));
    this.resizing = new ResizeObserver(() => root.clientWidth !== this.width && this.draw());
    this.resizing.observe(root);
  }

  update({ data }) {
    this.data = data;
    this.draw();
  }

  draw() {
    const [width, template] = [this.plot.clientWidth, templateOf(this.plot)];
    const drawn = JSON.stringify([width, template, this.data]);
    if (!width || drawn === this.drawn) return;
    Object.assign(this, { width, drawn });
    const { data, layout, config } = JSON.parse(this.data.figure);
    window.Plotly.react(this.plot, data, { ...layout, width, template }, config);
  }

  remove() {
    this.resizing.disconnect();
    window.Plotly.purge(this.plot);
  }
}

export default componentOf(Chart);
