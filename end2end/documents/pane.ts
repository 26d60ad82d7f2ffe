import type { Locator, Page } from "@playwright/test";

export function paneOf(page: Page) {
  const root = page.getByRole("complementary", { name: "Documents" });
  const body = root.locator(".document-body");
  return {
    root,
    body,
    toggle: page.getByRole("button", { name: "Documents", exact: true }),
    tree: root.getByRole("tree"),
    entry: (name: string) => root.getByRole("treeitem", { name, exact: true }),
    tab: (name: string) => root.getByRole("tab", { name, exact: true }),
    button: (name: string) => root.getByRole("button", { name, exact: true }),
    row: (line: number, side?: "old" | "new") =>
      body.locator(`[data-change][data-line="${line}"]${side ? `[data-side="${side}"]` : ""}`),

    /** Opens a file at the workspace's top level from the tree. */
    async open(name: string): Promise<void> {
      if (!(await root.isVisible())) await this.toggle.click();
      await this.tab("Files").click();
      await this.entry(name).click();
    },
  };
}

export async function topOf(locator: Locator): Promise<number> {
  return Math.round((await locator.boundingBox())?.y ?? Number.NaN);
}

export function numbered(count: number, line: (number: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");
}

/** A PDF with an English and a Chinese line on each page. Its Chinese font is not embedded, so it needs a CMap. */
export function pdfOf(pages: number, word: string): string {
  const ucs2 = (text: string) => Buffer.from(text, "utf16le").swap16().toString("hex");
  const numbers = Array.from({ length: pages }, (_, index) => index + 1);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages} /Kids [${numbers.map((page) => `${3 + 2 * page} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
      << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
         /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>
         /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /Ascent 880 /Descent -120 >> >>] >>`,
    ...numbers.flatMap((page) => {
      const drawing = `BT /F1 18 Tf 72 720 Td (${word} ${page} applies.) Tj /F2 18 Tf 0 -30 Td <${ucs2("双方同意")}> Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${4 + 2 * page} 0 R
            /Resources << /Font << /F1 3 0 R /F2 4 0 R >> >> >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}
