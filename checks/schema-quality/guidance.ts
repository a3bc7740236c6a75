const WHEN = String.raw`use (this|it|when|for|to|after|before|if|with)|(useful|helpful|ideal|best|good|suitable|suited|intended|recommended) (for|when|to|if)|used (to|for|when)|call (this|it)|when(ever)?|if|before|after|first|instead|prefer|unless|rather than|use \S+ (to|for)`;
const RESULT = `return(s|ed|ing)?|outputs?|yields?|respon(ds|se)|results? (is|are|include|contain)|includ(es|ing)|contain(s|ing)|sorted|ordered|paginated`;
const LIMITS = `only|at (most|least)|up to|max(imum)?|limit(s|ed)?|requires?|must|cannot|can't|(does|do|will|is|are) not|(doesn|don|won)'t|never|defaults?|supports|fails?|expires?|irreversible|permanently|overwrites?|note|warning`;
/** The same three ideas in Spanish, Portuguese, French, German, Italian, Turkish, Vietnamese, Indonesian, Dutch, Swedish and Polish. */
const LATIN = `devuelve|retorna|cuando|quando|úsa[ls][aoe]|solo|sólo|apenas|máximo|requiere|requer|incluye(ndo)?|incluindo|renvoie|retourne|lorsque|quand|uniquement|utilisez|nécessite|liefert|zurück|wenn|nur|höchstens|maximal|verwende|restituisce|döndürür|kullanın|sadece|trả về|khi|mengembalikan|gunakan|hanya|geeft|retourneert|alleen|wanneer|gebruik|returnerar|endast|zwraca|tylko|gdy|użyj`;
const OTHER_SCRIPTS = `返回|傳回|回傳|输出|包括|包含|适用|適用|用于|用於|当|當|如果|最多|仅|只能|必须|需要|支持|默认|不能|无法|無法|不可|注意|返し|返す|場合|とき|最大|のみ|必要|含む|含ま|반환|경우|때|최대|필요|포함|возвраща|когда|если|только|не более|использу|требу|включая|يعيد|يرجع|عند|فقط|برمی|מחזיר|כאשר|लौटा|जब|คืนค่า|เมื่อ`;

const CUE = new RegExp(`(?<![a-z])(?:${WHEN}|${RESULT}|${LIMITS}|${LATIN})(?![a-z])`, "gi");
const CUE_ANYWHERE = new RegExp(OTHER_SCRIPTS, "gi");
/** "Returns the sum" or "Used to add" as a description's opening says what the tool does, and no more. */
const OPENING = 16;

/** The part of a sentence that says when to use a tool, what it returns or what its limits are; or nothing. */
export function guidanceIn(sentence: string, isFirst: boolean): string {
  const cue = [...sentence.matchAll(CUE)].find(({ index }) => !isFirst || index >= OPENING);
  if (cue) return isFirst ? sentence.slice(cue.index + cue[0].length) : sentence.replace(cue[0], " ");
  // In these scripts the cue may end its clause, so the whole sentence counts.
  const isCued = [...sentence.matchAll(CUE_ANYWHERE)].some(({ index }) => !isFirst || index >= OPENING / 4);
  return isCued ? sentence : "";
}
