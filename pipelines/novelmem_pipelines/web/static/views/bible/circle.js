// The relationship graph, drawn by Cytoscape, with the same ties as a list beside it.
import { useAnswer } from "../../api.js";
import { Choice, Empty, Loaded, Story } from "../../parts/basics.js";
import { amend, linkWith } from "../../places.js";
import { colour, theme } from "../../theme.js";
import { html, useEffect, useRef } from "../../ui.js";
import { listed, t } from "../../words.js";

export function Circle({ here: { around, size = "16" }, asOf, linkOfName }) {
  const answer = useAnswer("circle", { around, size, as_of: asOf });
  const sizes = ["10", "16", "24", "36"].map((each) => [each, each]);
  return html`
    <div class="row filters">
      <p class="muted">${t("A thicker line is more scenes together. Only each person’s closest ties are drawn.")}</p>
      ${around && html`<a class="button small" href=${linkWith({ around: null })}>${t("Show everyone")}</a>`}
      <${Choice} label=${t("People")} value=${size} options=${sizes} onChange=${(each) => amend({ size: each })} />
    </div>
    <${Loaded} answer=${answer} about=${around}>
      ${(circle) =>
        circle.people.length
          ? html`<div class="circle">
              <${Graph} circle=${circle} />
              <${Ties} circle=${circle} linkOfName=${linkOfName} />
            </div>`
          : html`<${Empty}>${t("Names appear here as the story brings them in.")}<//>`}
    <//>
  `;
}

function Ties({ circle: { centre: around, people, ties }, linkOfName }) {
  const entry = (name, aside, facts = []) => html`
    <a href=${linkWith({ around: name })}><${Story} text=${name} /><small>${aside}</small></a>
    ${facts.map((fact) => html`<${Story} as="p" class="muted" text=${fact} />`)}
  `;
  return html`
    <nav class="contents ties" aria-label=${t("Relationships")}>
      <p class="label">${around ? html`<a href=${linkOfName(around)}>${t("The sheet of {around}", { around })}</a>` : t("Centre on")}</p>
      ${
        around
          ? ties
              .filter(({ names }) => names.includes(around))
              .map(({ names, scenes, facts }) =>
                entry(
                  names.find((name) => name !== around),
                  t("{n} scene|{n} scenes", { n: scenes }),
                  facts,
                ),
              )
          : people.map(({ name }) => entry(name))
      }
    </nav>
  `;
}

function elementsOf({ centre, people, ties }) {
  const mentions = Math.max(...people.map((person) => person.mentions));
  const scenes = Math.max(1, ...ties.map((tie) => tie.scenes));
  const idOf = (name) => `n${people.findIndex((person) => person.name === name)}`;
  return [
    ...people.map(({ name, mentions: own }) => ({
      data: { id: idOf(name), name, size: 10 + 26 * Math.sqrt(own / mentions) },
      classes: name === centre ? "centre" : "",
    })),
    ...ties.map(({ names, scenes: own, words }) => ({
      data: {
        source: idOf(names[0]),
        target: idOf(names[1]),
        width: 1 + 5 * Math.sqrt(own / scenes),
        label: listed(words.slice(0, 1)),
      },
      classes: words.length ? "stated" : "",
    })),
  ];
}

function styleOf(container) {
  const halo = {
    "text-background-color": colour("surface"),
    "text-background-opacity": 0.88,
    "text-background-padding": 2,
    "text-background-shape": "roundrectangle",
  };
  const face = { "font-family": getComputedStyle(container).fontFamily.replaceAll('"', ""), ...halo };
  const size = { width: "data(size)", height: "data(size)" };
  return [
    {
      selector: "node",
      style: {
        ...face,
        ...size,
        label: "data(name)",
        "font-size": 15,
        color: colour("ink"),
        "background-color": colour("accent"),
        "text-valign": "bottom",
        "text-margin-y": 5,
      },
    },
    { selector: "node.centre", style: { "background-color": colour("slip") } },
    {
      selector: "edge",
      style: {
        width: "data(width)",
        "line-color": colour("tie"),
        "curve-style": "unbundled-bezier",
        "control-point-distances": 14,
      },
    },
    {
      selector: "edge.stated",
      style: {
        ...face,
        label: "data(label)",
        "font-size": 12,
        color: colour("slip"),
        "line-color": colour("slip-line"),
      },
    },
    { selector: "edge.crowded", style: { "text-opacity": 0, "text-background-opacity": 0 } },
    { selector: ".faded", style: { opacity: 0.15 } },
  ];
}

function Graph({ circle }) {
  const container = useRef();
  const shade = theme.use();
  useEffect(() => {
    let graph;
    let gone = false;
    Promise.all([import("../../vendor/cytoscape.js"), import("./spread.js")]).then(
      ([{ default: cytoscape }, { spread }]) => {
        if (gone) return;
        const elements = elementsOf(circle);
        graph = cytoscape({
          container: container.current,
          elements,
          style: styleOf(container.current),
          minZoom: 0.4,
          maxZoom: 2.5,
        });
        spread(graph);
        graph.on("tap", "node", ({ target }) => (location.hash = linkWith({ around: target.data("name") })));
        graph.on("mouseover", "node", ({ target }) =>
          graph.elements().not(target.closedNeighborhood()).addClass("faded"),
        );
        graph.on("mouseout", "node", () => graph.elements().removeClass("faded"));
      },
    );
    return () => {
      gone = true;
      graph?.destroy();
    };
  }, [JSON.stringify(circle), shade]);
  return html`<div class="graph card" ref=${container} role="img" aria-label=${t("A graph of the ties that are listed beside it")} />`;
}
