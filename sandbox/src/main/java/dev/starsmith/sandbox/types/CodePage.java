package dev.starsmith.sandbox.types;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Code page 1252, which replaces a character that it lacks by a near one, or else by '?'. */
public final class CodePage {
  private static final Charset CHARSET = Charset.forName("windows-1252");

  /** The first character of each group replaces the others. */
  private static final List<String> GROUPS =
      List.of(
          " \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u3000",
          "!ǃ",
          "\"ʺ\u030E‟\u2033‶",
          "\u0025\u066A",
          "'ʹʼˈ‛\u2032",
          "(⌠",
          ")⌡",
          "*∗",
          "+┌┐└┘├┼╒╓╔╕╖╗╘╙╚╛╜╝╪╫╬",
          "-‐‑‒―−─┬┴═╤╥╦╧╨╩",
          "/⁄∕",
          "0₀",
          "1₁",
          "2₂",
          "3₃",
          "4⁴₄",
          "5⁵₅",
          "6⁶₆",
          "7⁷₇",
          "8⁸₈∞",
          "9₉",
          ":։∶",
          ";\u037E",
          "<\u2329〈",
          "=‗≡≤≥",
          ">\u232A〉",
          "Bℬ",
          "Cℂℭ",
          "Eℇℰ",
          "FΦℱ",
          "GǤΓ",
          "HĦℋℌℍ",
          "IƗℐℑ",
          "K\u212A",
          "LŁℒ",
          "Mℳ",
          "Nℕ",
          "OƟΩ",
          "P\u20A7℘ℙ",
          "Qℚ",
          "Rℛℜℝ",
          "SΣ",
          "TŦƮΘ",
          "Zℤℨ",
          "[〚",
          "\\∖",
          "]〛",
          "^˄\u0302⌃",
          "_ˍ\u0331\u0332▄",
          "`ˋ\u0300‵",
          "aα",
          "bƀ",
          "dđδ",
          "eε\u212Eℯ",
          "fφ",
          "gǥɡℊ",
          "hħһℎ",
          "iı",
          "lłƚℓ",
          "nⁿ∩",
          "oℴ",
          "pπ",
          "sσ",
          "tŧƫτ",
          "v√",
          "zƶ",
          "|ǀ∣❘",
          "~\u0303∼",
          "ƒƑ",
          "˜≈",
          "\u00A0\u2007\u202F",
          "\u00A2\u20A1",
          "\u00A3\u20A4",
          "\u00A4☼",
          "¦⌂│┤║╞╟╠╡╢╣█▌▐░▒▓■",
          "¨\u0308",
          "«≪《",
          "¬⌐",
          "¯ˉ\u0304\u0305▀",
          "\u00B0˚\u030A⁰∘",
          "\u00B1\u2213",
          "´ˊ\u0301",
          "µμ",
          "·․∙⋅・",
          "¸\u0327",
          "»≫》",
          "Å\u212B",
          "ÐĐƉ",
          "Ø∅",
          "ßβ");

  /** Every character that has a near one in the code page, and that one. */
  public static final Map<Character, Character> NEAREST = nearest();

  private CodePage() {}

  private static Map<Character, Character> nearest() {
    Map<Character, Character> nearest = new TreeMap<>();
    // These Latin letters lose their accents. Later ones in Unicode do not.
    for (char c = 'Ā'; c <= 'ǰ'; c++) {
      char base = Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0);
      if (base < 128 && "ŠšŸŽžǠǡ".indexOf(c) < 0) {
        nearest.put(c, base);
      }
    }
    for (char c = '!'; c <= '~'; c++) {
      nearest.put((char) (c - '!' + '！'), c);
    }
    for (String group : GROUPS) {
      group.chars().skip(1).forEach(c -> nearest.put((char) c, group.charAt(0)));
    }
    return Collections.unmodifiableMap(nearest);
  }

  /** The text as a varchar holds it. Each half of a surrogate pair becomes a '?'. */
  public static String narrow(String text) {
    CharsetEncoder encoder = CHARSET.newEncoder();
    StringBuilder result = new StringBuilder();
    for (char c : text.toCharArray()) {
      result.append(encoder.canEncode(c) ? c : NEAREST.getOrDefault(c, '?'));
    }
    return result.toString();
  }
}
