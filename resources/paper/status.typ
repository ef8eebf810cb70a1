// The status page: a block for each character or squad.
#import "common.typ": *

#let label-width = 44pt
#let value-width = 54pt

// The title, and what the whole party has. The table of twenty begins in the same way.
#let party-heading(head) = {
  page-heading(head.title, aside: head.moment)
  let fact((label, value)) = box(stack(spacing: 2pt, quiet(label), bold(value)))
  if head.facts.len() > 0 {
    block(below: 7pt, par(leading: 5pt, head.facts.map(fact).join(h(16pt, weak: true))))
  }
}

#let at-least(width, body) = context box(width: calc.max(width, measure(body).width + 5pt), body)

// Where the boxes have names, the one that is reached stands for the value.
#let gauge(track, side) = grid(
  columns: (auto, 1fr),
  at-least(label-width, small(track.label))
    + if track.steps.len() == 0 { at-least(value-width, bold(track.value)) },
  track-boxes(track, side: side),
)

// A long label takes the value's column too, so that the boxes stay under those above.
#let tally(track, side) = context if measure(small(track.label)).width + 5pt <= label-width {
  gauge(track, side)
} else {
  grid(
    columns: (auto, 1fr),
    at-least(label-width + value-width, small(track.label)),
    track-boxes(track, side: side) + h(5pt, weak: true) + box(bold(track.value)),
  )
}

// On a full page, tallies share a line. The first one stands in the same columns as the gauges.
#let tallies(all, side) = for (place, it) in all.enumerate() {
  let label = at-least(if place == 0 { label-width } else { 0pt }, small(it.label))
  let value = at-least(0pt, bold(it.value))
  box(at-least(if place == 0 { label-width + value-width } else { 0pt }, label + value) + {
    track-boxes(it, side: side)
  })
  h(24pt, weak: true)
}

#let remarks(all, between) = {
  show regex("\([^()]{1,20}\)"): box // Such as a date and its hour.
  small(all.map(it => labelled(..it)).join(between))
}
#let run-in = h(9pt, weak: true)

#let member(row, side) = grid(
  columns: (auto, 1fr),
  at-least(18pt, bold(row.number)),
  {
    for track in row.tracks {
      if track.boxes > most-boxes { bold(track.value) + " " }
      track-boxes(track, side: side) + h(6pt, weak: true)
    }
    small(if row.is_grave { bold(row.words) } else { row.words })
  },
)

// About how many of the remarks fit beside the gauges.
#let count-beside(it) = {
  let (lines, count) = (it.gauges.len(), 0)
  for (label, words) in it.remarks {
    lines -= calc.ceil((label + words).len() / 44)
    if lines >= 0 { count += 1 }
  }
  count
}

#let entry(it, is-roomy) = {
  let (side, gap) = if is-roomy { (10pt, 5pt) } else { (8.5pt, 3pt) }
  set par(spacing: gap, leading: gap - 0.5pt)
  block(sticky: true, below: gap, grid(
    columns: (1fr, auto),
    column-gutter: 8pt,
    text(size: 12pt, bold(it.name))
      + h(7pt, weak: true)
      + if it.is_grave { bold(it.state) } else { it.state },
    text(size: 12pt, bold(it.penalty)),
  ))
  let gauges = it.gauges.map(each => gauge(each, side)).join()
  let beside(left, all) = grid(
    columns: (330pt, 1fr),
    column-gutter: 8pt,
    left,
    par(leading: 2.5pt, remarks(all, linebreak())),
  )
  if it.rows.len() > 0 {
    let rows = it.rows.map(each => member(each, side))
    grid(columns: (1fr, 1fr), column-gutter: 10pt, row-gutter: gap, ..rows)
    if it.remarks.len() > 0 { remarks(it.remarks, run-in) }
  } else if is-roomy {
    beside(gauges + it.tallies.map(each => tally(each, side)).join(), it.remarks)
  } else {
    let count = count-beside(it)
    beside(gauges, it.remarks.slice(0, count))
    tallies(it.tallies, side)
    if count < it.remarks.len() { block(above: gap, remarks(it.remarks.slice(count), run-in)) }
  }
}

#let height-of(body) = measure(body, width: page.width - 24mm).height

// A block is kept on one page, unless it is so long that it had better flow on.
#let kept-together(it, is-roomy) = {
  let body = entry(it, is-roomy)
  block(
    width: 100%,
    spacing: 0pt,
    inset: (y: if is-roomy { 8pt } else { 4pt }),
    stroke: (bottom: rule),
    breakable: json.encode(it, pretty: false).len() > 1200 and height-of(body) > page.height / 3,
    body,
  )
}

#let sheet(data, is-roomy) = {
  party-heading(data.head)
  block(spacing: 0pt, line(length: 100%, stroke: rule))
  for each in data.blocks { kept-together(each, is-roomy) }
  if data.shared.len() > 0 { block(above: 5pt, remarks(data.shared, linebreak())) }
  block(above: 5pt, below: 0pt, quiet(data.head.legend))
}

// The page is set with more room and larger boxes, if it is still one page.
#let pages(data) = context {
  let is-roomy = data.blocks.len() < 12 and height-of(sheet(data, true)) < page.height - 32mm
  sheet(data, is-roomy)
  writing-lines()
}
