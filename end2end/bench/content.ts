/** Made-up text of the kinds an agent writes. The same seed always gives the same text. */
export class Writer {
  #state: number;

  constructor(seed: number) {
    this.#state = seed + 1;
  }

  sentence(): string {
    return `${this.#pick(subjects)} ${this.#pick(verbs)} ${this.#pick(objects)} ${this.#pick(endings)}.`;
  }

  paragraph(): string {
    return `${this.sentence()} ${this.sentence()} See **${this.#pick(objects)}** in \`${this.#name()}\`. ${this.sentence()}`;
  }

  chinese(): string {
    const clause = () => `${this.#pick(chineseSubjects)}${this.#pick(chineseEndings)}`;
    return `${clause()}，${clause()}。**注意：**${clause()}，${clause()}。${clause()}。`;
  }

  /** Rust source of this many lines. */
  code(lines: number): string {
    const line = (index: number) => {
      if (index % 8 === 0) return `fn ${this.#name()}(limit: usize) -> Result<u64, Error> {`;
      if (index % 8 === 3) return `    // ${this.#pick(subjects)} ${this.#pick(verbs)} it`;
      if (index % 8 === 7) return "}";
      return `    let ${this.#pick(words)} = ${this.#name()}("${this.#pick(words)}", ${this.#below(900)})?;`;
    };
    return Array.from({ length: lines }, (_, index) => `${line(index)}\n`).join("");
  }

  fence(lines: number): string {
    return `\`\`\`rust\n${this.code(lines)}\`\`\``;
  }

  table(): string {
    const row = () => `| \`${this.#name()}\` | ${this.#below(500)} ms | ${this.#pick(endings)} |`;
    return ["| Step | Time | When |", "|---|--:|---|", row(), row(), row()].join("\n");
  }

  list(): string {
    return `- ${this.sentence()}\n- ${this.sentence()}\n  - ${this.sentence()}`;
  }

  /** Mixed markdown of at least this many bytes. */
  markdown(bytes: number): string {
    const heading = () => `## ${this.#pick(subjects)}`;
    const kinds = [this.paragraph, this.chinese, () => this.fence(8), heading, this.list, this.paragraph, this.table];
    let text = "";
    for (let index = this.#below(kinds.length); Buffer.byteLength(text) < bytes; index++) {
      text += `${kinds[index % kinds.length].call(this)}\n\n`;
    }
    return text;
  }

  #name(): string {
    return `${this.#pick(words)}_${this.#pick(words)}`;
  }

  #pick(choices: string[]): string {
    return choices[this.#below(choices.length)];
  }

  #below(limit: number): number {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state % limit;
  }
}

const words = "batch cache cursor frame index lease queue retry shard token window worker".split(" ");
const subjects = ["The scheduler", "Each worker", "The parser", "A slow client", "The old index", "Our retry loop"];
const verbs = ["drops", "rebuilds", "waits for", "copies", "checks", "never releases", "splits"];
const objects = ["the pending batch", "its lease", "every open cursor", "the shared cache", "one frame", "the queue"];
const endings = ["after a restart", "under load", "once a second", "before it answers", "when the disk is full"];
const chineseSubjects = ["调度器", "每个工作进程", "解析器", "旧的索引", "重试逻辑", "缓存"];
const chineseEndings = ["会在重启后重建队列", "在高负载下变慢", "每秒检查一次租约", "不会释放游标", "需要先写入磁盘"];
