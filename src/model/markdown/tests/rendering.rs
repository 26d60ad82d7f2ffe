use super::*;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let shown: Vec<_> = cases.iter().map(|(source, _)| outline(&parse(source))).collect();
    let wrong: Vec<_> = cases.iter().zip(&shown).filter(|((_, expected), shown)| expected != shown).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn stays_text(sources: &[&str]) {
    let expected: Vec<_> = sources.iter().map(|source| format!("p({source})")).collect();
    check(&sources.iter().copied().zip(expected.iter().map(String::as_str)).collect::<Vec<_>>());
}

#[test]
fn emphasis_works_beside_chinese_punctuation() {
    check(&[
        ("**提示（必读）：**先备份配置。", "p(strong(提示（必读）：)先备份配置。)"),
        ("这是**“重点”**的和**“另一个”**、**三**", "p(这是strong(“重点”)的和strong(“另一个”)、strong(三))"),
        ("用**`cargo`**来**(必须)**做", "p(用strong(code(cargo))来strong((必须))做)"),
        ("是*「斜」*和~~（删）~~的", "p(是emphasis(「斜」)和strike(（删）)的)"),
        ("**注意：**Use it. **Note:**Now", "p(strong(注意：)Use it. strong(Note:)Now)"),
        ("是***「都有」***的", "p(是emphasis(strong(「都有」))的)"),
        ("**/api/** __two words__", "p(strong(/api/) strong(two words))"),
        ("**a *b* c**", "p(strong(a emphasis(b) c))"),
    ]);
    stays_text(&["3~5 天或 7~9 天", "~a~", "2*3*4 and 2**8 or 4**2", "snake_case_name", "a * b * c"]);
    stays_text(&["a*b + c*d", r"C:\Users\me\.ssh\_old"]);
    stays_text(&["*.rs and *.ts", "src/**/*.rs or **/*.md, a/* b/*", "__init__.py and __name__"]);
}

#[test]
fn formulas_are_told_from_prices_and_variables() {
    check(&[
        (
            r"\(a_1\), \[b^2\] and $c_3$, $$d*e*f$$",
            r"p(math(\(a_1\)), display(\[b^2\]) and math($c_3$), display($$d*e*f$$))",
        ),
        (r"85$\pm$3, $\mu$m, H$_2$O", r"p(85math($\pm$)3, math($\mu$)m, Hmath($_2$)O)"),
        ("$ x > 0 $ and $ f(x) $", "p(math($ x > 0 $) and math($ f(x) $))"),
        ("Solo is $7 and Team is **$19**.", "p(Solo is $7 and Team is strong($19).)"),
        ("`$HOME/$USER` and `\\(a\\)`", r"p(code($HOME/$USER) and code(\(a\)))"),
        ("花$5，设$x$为$ y_1 $和$2n$", "p(花$5，设math($x$)为math($ y_1 $)和math($2n$))"),
        ("So\n$$\na\n=\n- b\n\n+ c\n$$\nholds", "p(So\ndisplay($$\na\n=\n- b\n\n+ c\n$$)holds)"),
        ("> \\[\n> a \\\\[2pt] b\n> \\]", "quote(p(display(\\[\na \\\\[2pt] b\n\\])))"),
        ("the $n$th, not f($a); b$", "p(the math($n$)th, not f($a); b$)"),
        ("|$$|$$|\n|-|-|\n|a|$$|\n|b|$$$|", "table(row(cell($$)cell($$))row(cell(a)cell($$))row(cell(b)cell($$$)))"),
        (r"see \[1\] and \$5", "p(see [1] and $5)"),
        ("```\n$a$ **（b）**c\n```\n\n    $a$ ~ <b>", "fence[]($a$ **（b）**c\n)fence[]($a$ ~ <b>\n)"),
    ]);
    stays_text(&[
        "$5 and $10",
        "$HOME and $PATH",
        "$HOME/$USER",
        "${a}/${b}",
        "$5-$10",
        "US$5 or 6$",
        "$5/mo or 10$/yr",
        "$1=$(pwd)",
        "a$_GET and b$_POST",
        "$10 (US$) a seat",
        "$10/month, or 100$/year",
        "$5, or 5$ in Quebec",
        "$$ or $$$",
        "5 $ or 6 $",
    ]);
}

#[test]
fn bare_addresses_end_with_the_sentence() {
    check(&[
        ("见https://a.com/x_y_z，然后", "p(见link[https://a.com/x_y_z](https://a.com/x_y_z)，然后)"),
        ("https://a.com/b了解", "p(link[https://a.com/b](https://a.com/b)了解)"),
        ("https://a.com/维基。好", "p(link[https://a.com/维基](https://a.com/维基)。好)"),
        ("(http://a.com/b_(c)).", "p((link[http://a.com/b_(c)](http://a.com/b_(c))).)"),
        ("**www.a.com**!", "p(strong(link[https://www.a.com](www.a.com))!)"),
        ("[https://a.com](https://b.com/~c$d$)", "p(link[https://b.com/~c$d$](https://a.com))"),
        (
            "<https://a.com> [b][1]\n\n[1]: https://b.com",
            "p(link[https://a.com](https://a.com) link[https://b.com](b))",
        ),
    ]);
}

#[test]
fn paths_lead_to_files() {
    check(&[
        ("In src/lib.rs:12, and", "p(In link[file src/lib.rs 12](src/lib.rs:12), and)"),
        ("看pkg/__init__.py。", "p(看link[file pkg/__init__.py](pkg/__init__.py)。)"),
        ("`文档/说明.md:3-9`", "p(link[file 文档/说明.md 3](code(文档/说明.md:3-9)))"),
        (
            "[a](lib.rs:7:2) [b](../a%20b.md#L4) [c](#Set-up)",
            "p(link[file lib.rs 7](a) link[file ../a b.md 4](b) link[#setup](c))",
        ),
        ("`app/(auth)/[id]/@m/a.ts`", "p(link[file app/(auth)/[id]/@m/a.ts](code(app/(auth)/[id]/@m/a.ts)))"),
        ("`docs/my file.md:2`", "p(link[file docs/my file.md 2](code(docs/my file.md:2)))"),
        (
            "`@/a.ts` `at a/b.rs:2` `bin/run a.py` `f(a/b.rs:2`",
            "p(code(@/a.ts) code(at a/b.rs:2) code(bin/run a.py) code(f(a/b.rs:2))",
        ),
        ("`a/b.length` `Node.js`", "p(code(a/b.length) code(Node.js))"),
    ]);
    stays_text(&["and/or", "example.com:8080", "React/Next.js", "github.com/a/b.rs", "at 10:30", "~/a/b.rs", "I/O"]);
    stays_text(&["app/[id]/page.tsx:3", "app/(auth)/login.tsx"]);
}

#[test]
fn markup_and_script_addresses_stay_text() {
    stays_text(&[
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<javascript:alert(1)>",
        "use <details> or <summary>",
    ]);
    check(&[
        ("<div>\n**a**\n</div>", "p(<div>\nstrong(a)\n</div>)"),
        ("[a](javascript:alert(1)) [b](JaVa&#9;Script:x) [c](data:text/html,x) [d](vbscript:x)", "p(a b c d)"),
        (
            "![a](javascript:x) ![b](data:image/svg+xml;x) ![c *d*](//e.com/f)",
            "p(image[|a]() image[|b]() image[https://e.com/f|c d]())",
        ),
    ]);
}

#[test]
fn blocks_that_models_use() {
    check(&[
        (
            "|a|b|\n|-|-|\n|1<br>2|`x|y` $|z|$|",
            "table(row(cell(a)cell(b))row(cell(1break()2)cell(code(x|y) math($|z|$))))",
        ),
        ("- [x] a\n- [ ] b\n\n- c", "list(task[true](p(a))task[false](p(b))item(p(c)))"),
        ("---\nname: a\n---\n# B", "fence[yaml](name: a\n)h1(B)"),
        ("---\nA\n\n---", "rule()p(A)rule()"),
        ("> [!WARNING]\n> Hot", "Warning(p(Hot))"),
        ("a[^1] b[^n] [^a-z]\n\n[^1]: c\n[^n]: d", "p(asee[1]() bsee[n]() [^a-z])footnote[1](p(c))footnote[n](p(d))"),
        (
            "<details>\n<summary><b>More</b></summary>\n\n- a\n\n</details>\nb",
            "details(summary(More)list(item(p(a))))p(b)",
        ),
        ("<details><summary>a</summary>b</details>", "details(summary(a)p(b))"),
        (
            "1. a\n   ```rust,ignore\n   b\n   ```\n2. 是**“c”**的",
            "list(item(p(a)fence[rust](b\n))item(p(是strong(“c”)的)))",
        ),
    ]);
}

#[test]
fn a_file_from_windows_reads_like_a_clean_one() {
    let clean = "# A\n\nb\nc\n\n```rs\nd\n```\n\n$$\ne\n$$\n\n|f|\n|-|\n|g|\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(parse(&windows), parse(clean));
    let index = LineIndex::new(&windows);
    let lines: Vec<_> = parse(&windows).iter().map(|block| index.lines(&block.span)).collect();
    assert_eq!(lines, [(1, 1), (3, 4), (6, 8), (10, 12), (14, 16)]);
}

#[test]
fn plain_text_is_what_is_shown() {
    assert_eq!(plain_text("# A **b**\n\n- c &amp; $d$\n\n|e|f|\n|-|-|\n\n```\ng\n```"), "A b\nc & $d$\ne | f\ng");
}

#[test]
fn a_line_shaped_like_a_definition_is_text_unless_the_text_uses_references() {
    stays_text(&["[TODO]: fix", "[错误]: 连接超时。\n[2]: b"]);
    check(&[
        ("[1]: https://a.example", "p([1]: link[https://a.example](https://a.example))"),
        ("[a][Doc]\n\n[spare]: b.md\n[doc]: a.md", "p(link[file a.md](a))"),
        ("[//]: # (a comment)", ""),
    ]);
}

#[test]
fn short_rows_of_a_very_wide_table_are_not_padded() {
    let table = format!("{}|\n{}|\n|x|", "|a".repeat(100), "|-".repeat(100));
    assert!(outline(&parse(&table)).ends_with("row(cell(x)))"));
}
