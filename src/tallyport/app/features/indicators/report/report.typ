// Strings from the data are placed as text. Nothing here may pass them to eval.
#let data = json(bytes(sys.inputs.report))
#let words = data.words
#let (ink, muted, rule, brand) = ("#17242b", "#5a6b74", "#dde4e7", "#0f6b66").map(rgb)
#let tones = (good: rgb("#17693d"), bad: rgb("#b3261e"), flat: muted)
#let small(body) = text(size: 7.5pt, fill: muted, body)
#let strongly(body) = text(weight: 600, body)

#set document(title: words.title + ": " + data.client)
#set text(font: "Inter", size: 9.5pt, fill: ink, lang: data.language)
#set par(leading: 0.7em, spacing: 1.1em)
#set page(paper: "a4", margin: (x: 18mm, top: 18mm, bottom: 22mm), footer: context small[
  #data.client · #data.date · #data.about #h(1fr) #counter(page).display("1 / 1", both: true)
])
#show heading: it => block(above: 1.7em, below: 0.9em, sticky: true,
  text(size: 11.5pt, weight: 600, fill: brand, it.body))
#set table(
  inset: (x: 4pt, y: 5.5pt),
  stroke: (_, _) => (bottom: 0.5pt + rule),
  align: (x, _) => horizon + if x == 0 { left } else { right },
)
#set table.cell(breakable: false)
#show table: set text(size: 8.5pt)

#let tile(one) = block(width: 100%, inset: 10pt, radius: 5pt, fill: rgb("#f4f6f7"), stack(
  spacing: 7pt,
  small(one.label),
  text(size: 16pt, weight: 600, one.short),
  ..if data.previous_date != none {
    (text(size: 8pt, fill: tones.at(one.tone), one.short_change + "\u{a0}"),)
  },
))

#let chart(one) = block(breakable: false, width: 100%, {
  strongly(one.title)
  layout(size => {
    let (plot, above) = (72pt, 12pt)
    let ends = one.marks.map(mark => (mark.from, mark.to)).flatten()
    let (low, high) = (calc.min(0, ..ends), calc.max(0, ..ends))
    let y(value) = above + plot * if high == low { 1 } else { (high - value) / (high - low) }
    let step = size.width / calc.max(1, one.marks.len())
    let centred(at, dy, body) = place(dx: step * at, dy: dy, box(width: step, align(center, body)))
    box(width: 100%, height: above + plot + 22pt, {
      place(dy: y(0), line(length: 100%, stroke: 0.6pt + rule))
      for (at, mark) in one.marks.enumerate() {
        let (middle, peak) = (step * (at + 0.5), y(calc.max(mark.from, mark.to)))
        if one.type == "line" {
          if at > 0 {
            let from = (middle - step, y(one.marks.at(at - 1).to))
            place(line(start: from, end: (middle, peak), stroke: 1.4pt + brand))
          }
          place(dx: middle - 2.2pt, dy: peak - 2.2pt, circle(radius: 2.2pt, fill: brand))
        } else {
          let width = calc.min(step * 0.62, 34pt)
          let height = y(calc.min(mark.from, mark.to)) - peak
          place(dx: middle - width / 2, dy: peak,
            rect(width: width, height: height, radius: 1.5pt, fill: rgb(mark.colour)))
        }
        centred(at, peak - 10pt, text(size: 7pt, mark.text))
        centred(at, above + plot + 5pt, par(leading: 0.4em, text(size: 6.5pt, fill: muted, mark.label)))
      }
    })
  })
})

#let amounts(title, rows) = block(breakable: false, {
  heading(title)
  table(columns: (1fr, auto), ..rows.map(one => (one.label, one.value)).flatten())
})

#text(size: 9pt, weight: 600, fill: brand, tracking: 0.06em, upper(words.title))
#h(1fr) #text(fill: muted, data.office)
#block(above: 12pt, below: 12pt, text(size: 23pt, weight: 600, tracking: -0.02em, data.client))
#text(fill: muted, (
  words.as_of + " " + data.date,
  data.currency,
  if data.previous_date != none { words.changes + " " + data.previous_date },
).filter(part => part != none).join("  ·  "))
#line(length: 100%, stroke: 1.2pt + brand)
#grid(columns: (1fr,) * 3, gutter: 7pt, ..data.headlines.map(tile))

#for part in data.commentary {
  let body = part.spans.map(span => {
    if span.kind == "bound" { strongly(span.text) } else { text(span.text) }
  }).join()
  if part.kind == "heading" { heading(body) } else if part.kind == "point" { list(body) } else { par(body) }
}

#v(12pt)
#grid(columns: (1fr,) * calc.min(2, data.charts.len()), column-gutter: 24pt, row-gutter: 14pt,
  ..data.charts.map(chart))

#block({
  heading(words.indicators)
  let compared = data.previous_date != none
  let heads = ("", data.date, ..if compared { (data.previous_date, words.change) }, words.counted)
  table(
    columns: (1fr, ..(auto,) * (heads.len() - 2), 54pt),
    table.header(..heads.map(small)),
    ..data.indicators.map(one => (
      [#one.label \ #text(size: 6.5pt, fill: muted, one.meaning)],
      strongly(one.value),
      ..if compared { (one.previous, text(fill: tones.at(one.tone), one.change)) },
      small(one.coverage),
    )).flatten(),
  )
})

#v(10pt)
#grid(columns: (1fr, 1fr), column-gutter: 24pt,
  amounts(words.ageing, data.ageing),
  if data.bridge != () { amounts(words.bridge, data.bridge) })

#if data.projects != () {
  block(breakable: data.projects.len() > 12, {
    heading(words.projects)
    table(
      columns: (1.6fr, 1.25fr, 0.8fr, 1.1fr, 1fr, 0.9fr, 1.1fr),
      table.header(..data.project_heads.map(small)),
      ..data.projects.map(one => (one.label, ..one.values)).flatten(),
    )
  })
}

#if data.gaps != () {
  heading(words.missing)
  par(words.missing_note)
  list(..data.gaps.map(one => [#strongly(one.label): #one.missing]))
}

#heading(words.decisions)
#if data.exclusions == () and data.waivers == () { par(words.no_decisions) }
#list(
  ..data.exclusions.map(one => [#strongly(words.excluded): #one.contract \ #small[#one.reason (#one.person)]]),
  ..data.waivers.map(one => [#strongly(words.waived): #one.message \ #small[#one.reason (#one.person)]]),
)

#v(8pt)
#small[#words.rounding #words.basis #if data.corrected != none [#words.corrected: #data.corrected.]]
