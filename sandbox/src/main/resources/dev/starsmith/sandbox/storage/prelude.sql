-- What bound statements rely on, installed once in the sandbox's private cluster.
-- SQL functions here are single expressions that the planner inlines; plpgsql is for rare inputs.
CREATE SCHEMA tsql;
CREATE SEQUENCE tsql.changes;

CREATE COLLATION pg_catalog.ci_ai (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
CREATE COLLATION pg_catalog.cs_ai (provider = icu, locale = 'und-u-ks-level1-kc-true', deterministic = false);
CREATE COLLATION pg_catalog.sql_ci_as (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE COLLATION pg_catalog.sql_cs_as (provider = icu, locale = 'und');

-- A ligature equals its letters, except in a varchar under an SQL_ collation. That takes rules, and PostgreSQL
-- ignores the strength of a collation that has any, so further rules make ci_as blind to case, width and kana.
DO $$
DECLARE
  ligatures constant text := '&ss=ß &ae=æ &AE=Æ &oe=œ &OE=Œ &th=þ &TH=Þ &ij=ĳ &IJ=Ĳ &ff=ﬀ &fi=ﬁ &fl=ﬂ &ffi=ﬃ &ffl=ﬄ &st=ﬆ';
  folds constant text := (
      SELECT string_agg('&' || regexp_replace(plain, '[ -/:-@[-`{-~]', '\\\&', 'g') || '=' || chr(p), ' ' ORDER BY p)
      FROM (VALUES (0x41, 0x58F), (0x1E00, 0x24FF), (0x3000, 0x30FF), (0xFF01, 0xFFEE)) AS blocks(low, high),
           generate_series(low, high) AS p,
           casefold(normalize(chr(p), NFKC) COLLATE pg_c_utf8) AS folded,
           LATERAL (SELECT CASE WHEN ascii(folded) BETWEEN 0x30A1 AND 0x30F6 THEN chr(ascii(folded) - 0x60)
                                ELSE folded END) AS hiragana(plain)
      WHERE plain <> chr(p) COLLATE "C" AND plain = chr(p) COLLATE sql_ci_as);
  definition constant text := 'CREATE COLLATION pg_catalog.%s (provider = icu, locale = und, rules = %L, deterministic = false)';
BEGIN
  EXECUTE format(definition, 'cs_as', ligatures);
  EXECUTE format(definition, 'ci_as', folds || ' ' || ligatures);
END $$;

-- All text is bpchar, which compares as T-SQL does. Reading it as text must keep trailing spaces.
UPDATE pg_cast SET castfunc = 0, castmethod = 'b'
WHERE castsource = 'bpchar'::regtype AND casttarget IN ('text'::regtype, 'varchar'::regtype);

-- The settings that these depend on never change here, and only immutable calls are folded.
UPDATE pg_proc SET provolatile = 'i'
WHERE proname IN ('pg_input_is_valid', 'timestamp_in', 'time_in', 'date_in', 'to_char', 'convert_to',
                  'convert_from', 'array_to_string', 'concat', 'to_json');

CREATE FUNCTION tsql.fail(number int, message text, value text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  RAISE EXCEPTION USING ERRCODE = 'TS000', DETAIL = number, MESSAGE = replace(message, '%s', left(value, 200));
END $$;

-- Not folded while planning, so a constant that does not convert fails only if a row reaches it.
CREATE FUNCTION tsql.fail_when_reached(number int, message text, value text) RETURNS text LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
  RETURN tsql.fail(number, message, value);
END $$;

-- A function that Java computes. An unknown key is reported, and the statement is bound again.
CREATE FUNCTION tsql.unanswered(question text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RAISE WARNING USING ERRCODE = 'TS001', MESSAGE = question;
  RETURN NULL;
END $$;
CREATE FUNCTION tsql.ask(question text, answers jsonb) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN jsonb_exists(answers, question) THEN answers ->> question ELSE tsql.unanswered(question) END;

CREATE FUNCTION tsql.within(x anycompatible, low anycompatible, high anycompatible) RETURNS anycompatible
LANGUAGE sql IMMUTABLE AS 'SELECT CASE WHEN x >= low AND x <= high THEN x END';

-- Text

CREATE FUNCTION tsql.units(x text) RETURNS int LANGUAGE sql IMMUTABLE
RETURN CASE WHEN octet_length(x) - length(x) < 3 THEN length(x)
            ELSE length(x) + regexp_count(x, '[\U00010000-\U0010FFFF]') END;

CREATE FUNCTION tsql.cut_wide(x text, n int, utf8 bool) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  x := left(x, n);
  WHILE CASE WHEN utf8 THEN octet_length(x) ELSE tsql.units(x) END > n LOOP
    x := left(x, -1);
  END LOOP;
  RETURN x;
END $$;
CREATE FUNCTION tsql.cut(x text, n int, utf8 bool) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN octet_length(x) <= n THEN x
            WHEN octet_length(x) - length(x) < CASE WHEN utf8 THEN 1 ELSE 3 END THEN left(x, n)
            ELSE tsql.cut_wide(x, n, utf8) END;

-- Cluster fills in the arguments of translate from CodePage.
CREATE FUNCTION tsql.cp1252_wide(x text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  other constant text := '[^\u0001-\u007F\u00A0-\u00FF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
BEGIN
  IF x !~ other THEN RETURN x; END IF;
  x := translate(x, :lacking, :nearest);
  RETURN regexp_replace(regexp_replace(x, '[\U00010000-\U0010FFFF]', '??', 'g'), other, '?', 'g');
END $$;
CREATE FUNCTION tsql.cp1252(x text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN octet_length(x) = length(x) THEN x ELSE tsql.cp1252_wide(x) END;

CREATE FUNCTION tsql.utf16_wide(x text) RETURNS bytea LANGUAGE sql IMMUTABLE STRICT
RETURN (SELECT coalesce(string_agg(
            CASE WHEN p < 65536 THEN substr(reverse(int4send(p)), 1, 2)
                 ELSE reverse(int4send((56320 + (p - 65536) % 1024) << 16 | (55296 + (p - 65536) / 1024))) END,
            '' ORDER BY i), '')
        FROM (SELECT ascii(c) AS p, i FROM string_to_table(x, NULL) WITH ORDINALITY AS t(c, i)) AS points);
CREATE FUNCTION tsql.utf16(x text) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x = '' THEN ''
            WHEN octet_length(x) = length(x) AND strpos(x, '\') = 0
              THEN decode(array_to_string(string_to_array(x, NULL), '\000') || '\000', 'escape')
            ELSE tsql.utf16_wide(x) END;

CREATE FUNCTION tsql.from_utf16(x bytea) RETURNS text LANGUAGE sql IMMUTABLE STRICT
RETURN (SELECT unistr(coalesce(string_agg('\' || encode(reverse(substr(x || '\x00', i, 2)), 'hex'), '' ORDER BY i), ''))
        FROM generate_series(1, length(x), 2) AS i);

CREATE FUNCTION tsql.like_regex(pattern text, esc text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  result text := '^';
  c text;
  escaped bool := false;
  opened int := 0;
BEGIN
  FOREACH c IN ARRAY string_to_array(pattern, NULL) LOOP
    IF c = esc AND NOT escaped THEN
      escaped := true;
      CONTINUE;
    ELSIF NOT escaped AND opened = 0 AND c IN ('%', '_', '[') THEN
      result := result || CASE c WHEN '%' THEN '.*' WHEN '_' THEN '.' ELSE c END;
      opened := CASE c WHEN '[' THEN length(result) ELSE 0 END;
    ELSIF NOT escaped AND opened > 0 AND c = ']' THEN
      IF opened = length(result) THEN RETURN '$.'; END IF;
      result := result || c;
      opened := 0;
    ELSIF NOT escaped AND opened > 0 AND (c = '-' OR c = '^' AND opened = length(result)) THEN
      result := result || c;
    ELSE
      result := result || CASE WHEN c ~ '[ -/:-@[-`{-~]' THEN '\' ELSE '' END || c;
    END IF;
    escaped := false;
  END LOOP;
  RETURN CASE WHEN opened > 0 OR escaped THEN '$.' ELSE result END;
END $$;

CREATE FUNCTION tsql.unaccent(x text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN regexp_replace(normalize(x, NFD), '[\u0300-\u036F]', '', 'g');

CREATE FUNCTION tsql.counted(n int) RETURNS int LANGUAGE sql IMMUTABLE
RETURN CASE WHEN n >= 0 THEN n
            ELSE tsql.fail(537, 'Invalid length parameter passed to the LEFT or SUBSTRING function.', n::text)::int END;

CREATE FUNCTION tsql.pad_right(x bytea, n int) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN substr(x || decode(repeat('00', n), 'hex'), 1, n);
CREATE FUNCTION tsql.pad_left(x bytea, n int) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN substr(decode(repeat('00', n), 'hex') || x, length(x) + 1, n);
CREATE FUNCTION tsql.unhex(x text) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x ~ '^([0-9a-fA-F]{2})*$' THEN decode(x, 'hex') END;

-- A bytea that sorts and groups as if it were padded with zeros.
CREATE TYPE tsql.padded;
CREATE FUNCTION tsql.padded_in(cstring) RETURNS tsql.padded LANGUAGE internal IMMUTABLE STRICT AS 'byteain';
CREATE FUNCTION tsql.padded_out(tsql.padded) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'byteaout';
CREATE TYPE tsql.padded (INPUT = tsql.padded_in, OUTPUT = tsql.padded_out, LIKE = bytea);
CREATE CAST (bytea AS tsql.padded) WITHOUT FUNCTION;
CREATE CAST (tsql.padded AS bytea) WITHOUT FUNCTION AS IMPLICIT;
CREATE FUNCTION tsql.padded_order(a tsql.padded, b tsql.padded) RETURNS int LANGUAGE sql IMMUTABLE STRICT
RETURN byteacmp(rtrim(a::bytea, '\x00'), rtrim(b::bytea, '\x00'));
DO $$
DECLARE
  op text;
BEGIN
  FOREACH op IN ARRAY '{<,=,>}'::text[] LOOP
    EXECUTE format('CREATE FUNCTION tsql.%1$I(a tsql.padded, b tsql.padded) RETURNS bool LANGUAGE sql IMMUTABLE STRICT
                    RETURN tsql.padded_order(a, b) %1$s 0', op);
    EXECUTE format('CREATE OPERATOR tsql.%1$s (LEFTARG = tsql.padded, RIGHTARG = tsql.padded, FUNCTION = tsql.%1$I)', op);
  END LOOP;
END $$;
CREATE OPERATOR CLASS tsql.padded_ops DEFAULT FOR TYPE tsql.padded USING btree AS
  OPERATOR 1 tsql.<, OPERATOR 3 tsql.=, OPERATOR 5 tsql.>, FUNCTION 1 tsql.padded_order(tsql.padded, tsql.padded);

-- The first three groups of a uniqueidentifier are stored with their bytes reversed.
CREATE FUNCTION tsql.swap_guid(x bytea) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN reverse(substr(x, 1, 4)) || reverse(substr(x, 5, 2)) || reverse(substr(x, 7, 2)) || substr(x, 9);
CREATE FUNCTION tsql.to_guid(x text) RETURNS uuid LANGUAGE sql IMMUTABLE
RETURN substring(x FROM '^\{?([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})')::uuid;

-- Numbers. Each reader returns NULL for text that it cannot convert.

CREATE FUNCTION tsql.to_integer(x text) RETURNS numeric LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x ~ '^ *[+-]?[0-9]+ *$' THEN x::numeric WHEN x ~ '^ *[+-]? *$' THEN 0
            WHEN x ~ '^ *[+-] +[0-9]+ *$' THEN replace(x, ' ', '')::numeric END;
CREATE FUNCTION tsql.to_bit(x text) RETURNS numeric LANGUAGE sql IMMUTABLE
RETURN CASE lower(btrim(x)) WHEN 'true' THEN 1 WHEN 'false' THEN 0 ELSE tsql.to_integer(x) END;
CREATE FUNCTION tsql.to_decimal(x text) RETURNS numeric LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x ~ '^ *[+-]?([0-9]+\.?[0-9]*|\.[0-9]+) *$' THEN x::numeric END;
CREATE FUNCTION tsql.to_money(x text) RETURNS numeric LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x ~ '^[ ,$£€¥]*[+-]?\.? *$' THEN 0 ELSE tsql.to_decimal(translate(x, ',$£€¥', '')) END;
CREATE FUNCTION tsql.to_float(x text) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN CASE WHEN btrim(x) = '' THEN 0
            WHEN x ~ '^ *[+-]?[0-9.]+([eE][+-]?[0-9]+)? *$' AND pg_input_is_valid(x, 'float8') THEN x::float8 END;

CREATE FUNCTION tsql.scientific(x float8, digits int) RETURNS text LANGUAGE sql IMMUTABLE
RETURN regexp_replace(ltrim(to_char(x, '9.' || repeat('9', digits - 1) || 'EEEE')), '(?<=[+-])(?=\d\d$)', '0');
CREATE FUNCTION tsql.six_digits(x float8) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x = 0 OR abs(x) >= 0.0001 AND abs(x) < 999999.5 THEN trim_scale(tsql.scientific(x, 6)::numeric)::text
            ELSE regexp_replace(tsql.scientific(x, 6), '\.?0*e', 'e') END;

-- Dates and times. Kind.DATETIMEOFFSET says how an interval holds a datetimeoffset.

CREATE FUNCTION tsql.offset_of(x interval) RETURNS int LANGUAGE sql IMMUTABLE
RETURN (date_part('year', x) * 12 + date_part('month', x))::int;
CREATE FUNCTION tsql.utc_of(x interval) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN timestamp '1970-01-01' + (x + make_interval(months => -tsql.offset_of(x), days => 30 * tsql.offset_of(x)));
CREATE FUNCTION tsql.local_of(x interval) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN tsql.utc_of(x) + make_interval(mins => tsql.offset_of(x));
CREATE FUNCTION tsql.from_utc(utc timestamp, minutes int) RETURNS interval LANGUAGE sql IMMUTABLE
RETURN utc - timestamp '1970-01-01' + make_interval(months => minutes, days => -30 * minutes);
CREATE FUNCTION tsql.from_local(x timestamp, minutes int) RETURNS interval LANGUAGE sql IMMUTABLE
RETURN tsql.from_utc(x - make_interval(mins => minutes), minutes);

CREATE FUNCTION tsql.zone_offset(utc timestamp, zone text) RETURNS int LANGUAGE sql IMMUTABLE
RETURN (date_part('epoch', (greatest(utc, '1973-01-01') AT TIME ZONE 'UTC' AT TIME ZONE zone) - greatest(utc, '1973-01-01')) / 60)::int;
CREATE FUNCTION tsql.in_zone(utc timestamp, zone text) RETURNS interval LANGUAGE sql IMMUTABLE
RETURN tsql.from_utc(utc, tsql.zone_offset(utc, zone));
-- The offset of the day before wins if it is still in force, and in a gap.
CREATE FUNCTION tsql.zone_to_utc(x timestamp, zone text, before int, after int) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN x - make_interval(mins =>
    CASE WHEN before = after OR tsql.zone_offset(x - make_interval(mins => before), zone) = before
              OR tsql.zone_offset(x - make_interval(mins => after), zone) <> after THEN before
         ELSE after END);
CREATE FUNCTION tsql.label_zone(x timestamp, zone text) RETURNS interval LANGUAGE sql IMMUTABLE
RETURN tsql.in_zone(tsql.zone_to_utc(x, zone, tsql.zone_offset(x - interval '1 day', zone),
                                     tsql.zone_offset(x + interval '1 day', zone)), zone);

CREATE FUNCTION tsql.to_ticks(x timestamp) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN date_trunc('minute', x) + round(floor((date_part('microseconds', x) * 3 + 5000) / 10000) * 10000 / 3) * interval '1 microsecond';
-- Above zero if a datetime's exact 1/300 second lies after its stored microsecond, and below if before.
CREATE FUNCTION tsql.tick_rest(x timestamp) RETURNS int LANGUAGE sql IMMUTABLE
RETURN (5 - date_part('microseconds', x)::int % 10) % 5;
CREATE FUNCTION tsql.to_scale(x timestamp, unit int) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN date_bin(unit * interval '1 microsecond',
                CASE WHEN x >= '9999-12-31 23:59:59' THEN x ELSE x + unit / 2 * interval '1 microsecond' END, '0001-01-01');

CREATE FUNCTION tsql.text_offset(x text) RETURNS int LANGUAGE sql IMMUTABLE
RETURN (date_part('epoch', coalesce(substring(x FROM '([+-] *\d\d?:[0-5]?\d)\s*$'), '0')::interval) / 60)::int;

-- Text to date. The legacy types (datetime, smalldatetime) have a grammar of their own.
-- The readers of a day return its year, month and day as written, NULL for bad syntax, or zeros for a surplus part.

CREATE FUNCTION tsql.numbered_day(x text, legacy bool, style int) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  part text[] := regexp_match(x, '^(\d{1,4}) *[-/.] *(\d{1,4}) *[-/.] *(\d{1,4})$');
  layout text := CASE WHEN style IN (0, 1, 10, 101, 110) OR style = 22 AND NOT legacy THEN 'mdy'
                      WHEN style IN (3, 4, 5, 103, 104, 105) THEN 'dmy'
                      WHEN style IN (2, 11, 20, 21, 102, 111, 120, 121, 126, 127)
                           OR style IN (23, 25) AND NOT legacy THEN 'ymd' END;
  place int := strpos(layout, 'y');
  year text;
BEGIN
  IF part IS NULL THEN
    RETURN CASE WHEN x ~ '^\d{1,4}[-/.]+\d{1,4}[-/.]+\d{1,4}([-/. ][-/. \d]*)?$' THEN '{0,0,0}'::text[] END;
  END IF;
  IF layout IS NULL OR legacy AND style >= 126 AND x !~ '^\d{4}-\d\d-\d\d$'
     OR NOT legacy AND x !~ '^[\d ]+([-/.])[\d ]+\1' THEN
    RETURN NULL;
  END IF;
  place := CASE WHEN length(part[1]) = 4 AND (legacy OR style = 0) THEN 1
                WHEN length(part[2]) = 4 AND legacy THEN 2
                WHEN length(part[3]) = 4 AND legacy THEN 3 ELSE place END;
  year := part[place];
  part := part[:place - 1] || part[place + 1:];
  IF style <> 0 AND (length(year) = 4) <> (style >= 100 OR style IN (20, 21, 23, 25))
     OR NOT legacy AND (length(year) = 3 OR length(part[1]) > 2 OR length(part[2]) > 2) THEN
    RETURN NULL;
  END IF;
  RETURN CASE layout WHEN 'dmy' THEN ARRAY[year, part[2], part[1]] ELSE year || part END;
END $$;

CREATE FUNCTION tsql.named_day(x text, legacy bool) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  names constant text[] := '{january,february,march,april,may,june,july,august,september,october,november,december}';
  months text[] := ARRAY(SELECT (SELECT i::text FROM generate_subscripts(names, 1) AS i
                                 WHERE word[1] IN (names[i], left(names[i], 3)))
                         FROM regexp_matches(lower(x), '[a-z]+', 'g') AS word);
  part text[] := ARRAY(SELECT number[1] FROM regexp_matches(x, '\d+', 'g') AS number);
BEGIN
  IF array_position(months, NULL) IS NOT NULL OR x ~ '\d{5}'
     OR x !~* '^([a-z\d ,]+|\d+ *[-/.] *[a-z]+ *[-/.] *\d+)$'
     OR NOT legacy AND (x !~ '^[^,]+(, *\d+)?$' OR x ~ '(?<!\d)\d{3}(?!\d)') THEN
    RETURN NULL;
  END IF;
  RETURN CASE WHEN cardinality(months) > 1 OR cardinality(part) > 2 OR legacy AND x ~ '^,|,$|, *,|\d{4} *,' THEN '{0,0,0}'
              WHEN length(part[1]) = 4 THEN ARRAY[part[1], months[1], coalesce(part[2], '1')]
              WHEN cardinality(part) = 2 THEN ARRAY[part[2], months[1], part[1]] END;
END $$;

-- For a legacy type, a field that is out of range gives the year 1, which is out of range too.
CREATE FUNCTION tsql.to_stamp_slow(x text, legacy bool, style int) RETURNS timestamp LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  invalid constant timestamp := CASE WHEN legacy THEN timestamp '0001-01-01' END;
  -- Hour, minute, second, the mark before a fraction, the fraction, and AM or PM.
  clock constant text := CASE WHEN legacy
      THEN '(?:^| )(\d{1,3})(?=:| *[AaPp][Mm])(?::(\d{1,3})(?::(\d{1,3}))?(?:([.:])(\d{1,3}))?)? *([AaPp][Mm])?(?= |$)'
      ELSE '(?:^| )(\d\d?)(?=:| *[AaPp][Mm])(?::(\d\d?)(?::(\d\d?)(?:([.:])((?<=\.)\d+|\d{1,3}))?)?)? *([AaPp][Mm])?'
           ' *(?:Z|[+-] *(?:(?:0?\d|1[0-3]):[0-5]?\d|14:00?))?$' END;
  part text[];
  ymd text[];
  hour int;
BEGIN
  x := btrim(CASE WHEN legacy THEN x ELSE replace(x, E'\t', ' ') END);
  IF x ~ '^\d{4}-\d\d-\d\dT' THEN
    IF substr(x, 12) !~ (CASE WHEN legacy THEN '^\d\d:\d\d:\d\d(\.\d+)?Z? ?([AaPp][Mm])?$'
                              ELSE '^\d\d:\d\d?:\d\d?(\.\d+)?(Z|[+-][\d:]+)?$' END)
       OR legacy AND style NOT IN (0, 127) AND x ~ 'Z' THEN
      RETURN NULL;
    END IF;
    IF legacy AND style NOT IN (0, 126, 127) THEN
      RETURN CASE WHEN style IN (20, 21, 101, 102, 103, 104, 105, 110, 111, 120, 121) THEN invalid END;
    END IF;
    x := translate(x, 'TZ', ' ');
    style := 0;
  ELSIF NOT legacy AND x ~ '^\d{4}-\d\d-\d\dZ$' OR legacy AND style IN (0, 127)
        AND x ~ '^(\d{4}|\d{4}-\d\d-\d\d *|\d+:[\d:.]+)Z$' THEN
    x := left(x, -1);
    style := 0;
  END IF;
  part := regexp_match(x, clock);
  x := btrim(regexp_replace(x, clock, ' '));
  IF legacy AND (x ~ clock OR x ~* '^([AP]M|T[\d:]+|\d{4}T[\d:]*)$') THEN RETURN invalid; END IF;
  ymd := CASE WHEN x = '' THEN '{1900,1,1}'
              WHEN x ~ '^\d{4}$' THEN ARRAY[x, '1', '1']
              WHEN x ~ '^[\d ./-]+$' AND x ~ '\D' THEN tsql.numbered_day(x, legacy, style)
              WHEN legacy AND style = 127 THEN NULL
              WHEN x ~ '[A-Za-z]' THEN tsql.named_day(x, legacy)
              ELSE regexp_match(x, '^(\d\d|\d{4})(\d\d)(\d\d)$') END;
  IF ymd IS NULL THEN RETURN NULL; END IF;
  IF length(ymd[1]) < 4 AND ymd[1]::int < 100 THEN ymd[1] := (ymd[1]::int + 50) % 100 + 1950; END IF;
  x := lpad(ymd[1], 4, '0') || '-' || ymd[2]::int || '-' || ymd[3]::int;
  hour := coalesce(part[1]::int, 0);
  hour := CASE upper(part[6]) WHEN 'AM' THEN CASE WHEN hour <= 12 THEN hour % 12 END
                              WHEN 'PM' THEN CASE WHEN hour BETWEEN 1 AND 23 THEN hour % 12 + 12 END
                              ELSE tsql.within(hour, 0, 23) END;
  IF hour IS NULL OR part[2]::int > 59 OR part[3]::int > 59 OR ymd[2]::int > 12 OR ymd[3]::int > 31
     OR NOT pg_input_is_valid(x, 'date') THEN
    RETURN invalid;
  END IF;
  RETURN x::date + make_interval(hours => hour, mins => coalesce(part[2]::int, 0), secs => coalesce(part[3]::int, 0)
      + CASE part[4] WHEN ':' THEN part[5]::numeric / 1000 WHEN '.' THEN trunc(round(('.' || part[5])::numeric, 7), 6) ELSE 0 END);
END $$;
CREATE FUNCTION tsql.to_stamp(x text, legacy bool, style int) RETURNS timestamp LANGUAGE sql IMMUTABLE
RETURN CASE WHEN (style IN (0, 126) OR NOT legacy AND style IN (120, 121, 127))
                 AND x ~ CASE WHEN legacy THEN '^\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d:[0-5]\d(\.\d{1,3})?)?$'
                              ELSE '^\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d:[0-5]\d(\.\d{1,6}0?)?)?$' END
                 AND pg_input_is_valid(x, 'timestamp') THEN x::timestamp
            ELSE tsql.to_stamp_slow(x, legacy, style) END;

CREATE FUNCTION tsql.offset_text(minutes int) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN minutes < 0 THEN '-' ELSE '+' END || to_char(make_interval(mins => abs(minutes)), 'HH24:MI');

-- JSON

CREATE FUNCTION tsql.to_document(x text) RETURNS json LANGUAGE sql IMMUTABLE
RETURN CASE WHEN x ~ '^\s*[[{]' AND pg_input_is_valid(x, 'json') THEN x::json
            ELSE tsql.fail(13609, 'JSON text is not properly formatted: %s', x)::json END;
CREATE FUNCTION tsql.json_scalar(x json) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN json_typeof(x) NOT IN ('object', 'array') THEN x #>> '{}' END;
CREATE FUNCTION tsql.json_fragment(x json) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN json_typeof(x) IN ('object', 'array') THEN x::text END;
CREATE FUNCTION tsql.json_rows(x json) RETURNS json LANGUAGE sql IMMUTABLE
RETURN CASE json_typeof(x) WHEN 'array' THEN x WHEN 'object' THEN ('[' || x::text || ']')::json END;
