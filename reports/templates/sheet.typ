// Draws a sheet. The text arrives as JSON strings, which Typst never reads as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let design = json(bytes(sys.inputs.design))
#let (accent, soft) = (rgb(design.accent), rgb(design.soft))
#let (size, gap) = (design.size * 1pt, design.gap * 1pt)
#let unit = calc.min(gap, 3.5pt)

#set document(title: sheet.title, author: sheet.author, date: auto)
// A ligature or an added hyphen would change the words that a tracking system reads.
#set text(font: design.fonts, size: size, lang: sheet.language, fill: luma(25), ligatures: false, hyphenate: false)
#set text(top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: if sheet.document == "cv" { 0.26em } else { 0.42em }, spacing: gap + 0.26em)
#set block(spacing: gap + 0.26em)
#set list(indent: 0.3em, body-indent: 0.55em, spacing: unit * 0.6 + 0.26em, marker: text(fill: accent, "•"))
#set page(
  paper: if sheet.paper == "letter" { "us-letter" } else { "a4" },
  margin: design.margin * 1pt,
  footer: context if counter(page).final().first() > 1 {
    align(right, text(size: 8pt, fill: soft, if sheet.author != "" { sheet.author + " · " } + counter(page).display("1/1", both: true)))
  },
)
#show link: it => underline(offset: 0.16em, stroke: 0.4pt + soft.lighten(45%), it)
#show title: set text(size: design.name_size * 1pt, fill: accent, weight: "bold")
#show title: set block(below: 7pt)
#show heading.where(level: 1): it => block(
  above: unit * 3.2 + 4pt, below: unit + 3pt, sticky: true, width: 100%, inset: (bottom: 3pt),
  stroke: (bottom: 0.5pt + accent),
  if design.has_capitals {
    text(size: size, fill: accent, tracking: 0.04em, upper(it.body))
  } else {
    text(size: size * 1.24, fill: accent, it.body)
  },
)
#show heading.where(level: 2): it => text(size: size, weight: "bold", it.body)
#show heading.where(level: 3): it => text(size: size, weight: "bold", style: "italic", it.body)

// A word that is longer than a line may break anywhere.
#show regex("[!-~]{60,}"): it => it.text.clusters().map(box).join()

#let spans(all) = for span in all {
  let shown = if span.bold { strong(span.text) } else if span.is_placeholder { highlight(span.text) } else { span.text }
  if "is_soft" in span { shown = text(fill: soft, weight: "regular", shown) }
  if span.url == none { shown } else { link(span.url, shown) }
}
#let words(row) = if row.is_right_to_left { box(width: 1fr, text(dir: rtl, spans(row.spans))) } else { [#spans(row.spans)] }
#let dated(body, row) = if row.aside == "" { body } else {
  grid(columns: (1fr, auto), column-gutter: 1.5em, body, text(fill: soft, row.aside))
}
#let bullets(rows) = {
  let items = ()
  for row in rows {
    if items == () or row.level <= items.last().first().level { items.push((row,)) } else { items.last().push(row) }
  }
  // A nested list stands no further from its own item than from the next.
  let nested(item) = if item.len() > 1 { block(above: list.spacing, bullets(item.slice(1))) }
  list(tight: false, ..items.map(item => words(item.first()) + context nested(item)))
}
#let cells(rows) = table(
  columns: rows.first().cells.len(), inset: (left: 0pt, right: 1.4em, y: unit * 0.4 + 1.5pt),
  stroke: (_, y) => if y > 0 { (top: 0.3pt + soft.lighten(65%)) },
  // A row that ran over a page break would not read back in order. Only one that may be taller than a page may.
  ..rows.map(row => {
    let is-long = row.cells.flatten().any(span => span.text.len() > 600)
    row.cells.map(cell => table.cell(breakable: is-long, [#spans(cell)]))
  }).flatten(),
)

#let columns-of(row) = row.at("cells", default: ()).len()
#let runs = ()
#for (row, below) in sheet.rows.zip(design.below) {
  row.insert("below", below)
  let last = if runs != () { runs.last().first() }
  let is-alike = last != none and last.kind == row.kind and columns-of(last) == columns-of(row)
  if is-alike and row.kind in ("bullet", "contact", "table") {
    runs.last().push(row)
  } else {
    runs.push((row,))
  }
}
#let top = if design.is_centred { center } else { start }
#for (at, run) in runs.enumerate() {
  let row = run.first()
  let before = if at > 0 { runs.at(at - 1).first().kind }
  // Only a heading with something of its own under it holds on to the next block.
  let heads = at + 1 < runs.len() and runs.at(at + 1).first().kind not in ("entry", "section")
  if "starts_page" in row { pagebreak() }
  if row.kind == "name" {
    align(top, title(words(row)))
  } else if row.kind == "contact" {
    let is-letterhead = sheet.document == "letter"
    block(
      width: 100%, below: if is-letterhead { 26pt } else { gap + 8pt },
      inset: (bottom: if is-letterhead { 9pt } else { 0pt }),
      stroke: (bottom: if is-letterhead { 0.5pt + accent }),
      align(top, text(fill: soft, size: size * 0.95, run.map(words).join(linebreak()))),
    )
  } else if row.kind == "headline" {
    block(width: 100%, sticky: true, align(top, text(size: size * 1.15, weight: "bold", fill: accent, words(row))))
  } else if row.kind == "section" {
    heading(level: 1, words(row))
  } else if row.kind == "entry" {
    let above = if before == "section" { unit + 3pt } else { unit * 2 + 4pt }
    block(above: above, below: unit * 0.6 + 0.26em, sticky: heads, dated(heading(level: 2, words(row)), row))
  } else if row.kind == "role" {
    let above = if before == "entry" { 0.3em } else { unit + 4pt }
    block(above: above, below: unit * 0.6 + 0.26em, sticky: heads, dated(heading(level: 3, words(row)), row))
  } else if row.kind == "table" {
    cells(run)
  } else if row.kind == "detail" {
    block(above: 0.3em, sticky: heads, dated(text(fill: soft, words(row)), row))
  } else if row.kind == "bullet" {
    bullets(run)
  } else if row.kind == "note" {
    block(fill: rgb("FAF0D4"), inset: 8pt, radius: 3pt, width: 100%, below: 16pt, words(row))
  } else if row.below != none {
    let above = if at > 0 and runs.at(at - 1).first().below != none { 0pt } else { gap + 0.26em }
    block(above: above, below: gap * row.below + 0.42em, sticky: at + 1 < runs.len(), words(row))
  } else if row.aside != "" or (row.spans != () and row.spans.all(span => span.bold)) {
    let is-lead = row.spans.all(span => span.bold)
    block(above: if is-lead { unit + 4pt } else { gap + 0.26em }, sticky: heads and is-lead, dated(words(row), row))
  } else {
    par(words(row))
  }
}
