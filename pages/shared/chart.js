// A Plotly chart in the page's theme. A change redraws it once, where Streamlit's own draws twice.

import "../plotly.min.js"; // from the Python package, which the app serves
import { componentOf, element } from "./base.js";

const TOOL_GREY = "#787D78"; // 4:1 on either background, where an icon needs 3:1
const TOOLS = { modeBarButtons: [["toImage"]], displayModeBar: true, displaylogo: false };

function templateOf(node) {
  const style = getComputedStyle(node);
  const [color, bgcolor, line] = ["text-color", "background-color", "border-color"].map((name) =>
    style.getPropertyValue(`--st-${name}`),
  );
  const font = { family: style.fontFamily, size: 12, color };
  const axis = { gridcolor: line, tickcolor: line, zerolinecolor: line, automargin: true };
  const title = { font: { size: 14 }, standoff: 12 };
  return {
    font,
    paper_bgcolor: bgcolor,
    plot_bgcolor: bgcolor,
    margin: { l: 0, r: 10, t: 30, b: 0 },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    dragmode: false,
    modebar: { color: TOOL_GREY, activecolor: color, bgcolor: "rgba(0,0,0,0)" },
    title: { x: 0, font: { size: 16, weight: "bold" } },
    hoverlabel: { font, bgcolor, bordercolor: line },
    xaxis: { ...axis, title, showgrid: false, zeroline: false },
    yaxis: { ...axis, title, ticklabelstandoff: 4 },
  };
}

class Chart {
  constructor(root) {
    // Plotly's styles are the document's, so the plot lies outside the component's shadow tree.
    this.plot = root.getRootNode().host.appendChild(element("div"));
    root.append(element("slot"));
    new ResizeObserver(() => root.clientWidth !== this.width && this.draw()).observe(root);
  }

  update({ data }) {
    this.data = data;
    this.draw();
  }

  draw() {
    const [width, template] = [this.plot.clientWidth, { layout: templateOf(this.plot) }];
    const drawn = JSON.stringify([width, template, this.data]);
    if (!width || drawn === this.drawn) return;
    Object.assign(this, { width, drawn });
    const { data, layout } = JSON.parse(this.data.figure);
    const toImageButtonOptions = { filename: `dead-ends-${this.data.name}`, scale: 2 };
    window.Plotly.react(
      this.plot,
      data,
      { ...layout, width, template },
      { ...TOOLS, toImageButtonOptions },
    );
  }

  remove() {
    window.Plotly.purge(this.plot);
  }
}

export default componentOf(Chart);
