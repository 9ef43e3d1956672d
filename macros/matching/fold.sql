{#- Text in lower case and Latin letters with no accents or punctuation, and one space before, between and after its words. -#}
{% macro _folded_words(text) -%}
    {%- set letters = {
        'a': 'àáâãäåāăąạảấầẩẫậắằẳẵặаαά', 'b': 'б', 'c': 'çćč', 'd': 'ďđðдδ', 'e': 'èéêëēėęěẹẻẽếềểễệеёэєεέ', 'f': 'фφ', 'g': 'ğģгґγ', 'h': 'хχ',
        'i': 'ìíîïīįỉịиіїйηήιίϊ', 'j': 'ј', 'k': 'ķкκ', 'l': 'łľĺļлλ', 'm': 'мμ', 'n': 'ñńňņнν', 'o': 'òóôõöøōőơọỏốồổỗộớờởỡợоοόωώ', 'p': 'пπ',
        'r': 'řŕрρ', 's': 'śšşșсσ', 't': 'ťţțтτ', 'u': 'ùúûüūůűųưụủứừửữựуυύϋ', 'v': 'вβ', 'x': 'ξ', 'y': 'ýÿỳỹы', 'z': 'źżžзζ',
        'ж': 'ж', 'ц': 'ц', 'ч': 'ч', 'ш': 'шщ', 'ю': 'ю', 'я': 'я', 'θ': 'θ', 'ψ': 'ψ', '`': 'ьъ',
    } -%}
    {#- Warehouses disagree on the lower case of a dotted I and of a final sigma. -#}
    {%- set swap = namespace(old='İıς', new='iis') -%}
    {%- for plain, others in letters.items() -%}
        {%- set swap.old = swap.old ~ others ~ others | upper -%}
        {%- set swap.new = swap.new ~ plain * (2 * others | length) -%}
    {%- endfor -%}
    {%- set lowered -%}
        case
            when {{ identity_resolution._matches(text, '[ -~]*') }} then lower({{ text }})
            else {{ identity_resolution._replace_each(
                identity_resolution._lower(identity_resolution._translate(text, swap.old, swap.new)),
                [('ß', 'ss'), ('æ', 'ae'), ('œ', 'oe'), ('þ', 'th'), ('ж', 'zh'), ('ц', 'ts'), ('ч', 'ch'), ('ш', 'sh'), ('ю', 'yu'), ('я', 'ya'), ('θ', 'th'), ('ψ', 'ps')]
            ) }}
        end
    {%- endset -%}
    {%- set unmarked = identity_resolution._replace_matches(lowered, "['`’\u0300-\u036f\ufeff]", '') -%}
    case
        when {{ identity_resolution._matches(text, '[0-9A-Za-z]+( [0-9A-Za-z]+)*') }} then ' ' || lower({{ text }}) || ' '
        else {{ identity_resolution._replace_matches("' ' || " ~ unmarked ~ " || ' '", '[\t\n\r -/:-@\\[-_{-~\u00a0\u2010-\u2015\u3000\u30fb]+', ' ') }}
    end
{%- endmacro %}


{% macro _replace_each(text, replacements) -%}
    {{ 'replace(' * replacements | length }}{{ text }}
    {%- for old, new in replacements %}, '{{ old }}', '{{ new }}'){% endfor %}
{%- endmacro %}


{#- The same for regular expressions. -#}
{% macro _rewritten(text, replacements) %}
    {% set steps = [text] %}
    {% for pattern, replacement in replacements %}
        {% do steps.append(identity_resolution._replace_matches(steps[-1], pattern, replacement)) %}
    {% endfor %}
    {% do return(steps[-1]) %}
{% endmacro %}


{#- Folded words as one word, so that a space too many or too few makes no difference. -#}
{% macro _unspaced(words) -%}
    nullif(replace({{ words }}, ' ', ''), '')
{%- endmacro %}


{#- A folded first name as it sounds, so that Lyndsey is Lindsay and Ashleigh is Ashley. Its vowels stay: Tim is not Tom. -#}
{% macro _sound(name) -%}
    {{ identity_resolution._rewritten(
        identity_resolution._replace_each(name, [('y', 'i'), ('ph', 'f'), ('v', 'f'), ('z', 's'), ('ck', 'k'), ('chr', 'kr'), ('th', 't'), ('ou', 'u')]),
        [
            ('(eigh|ei|ai|ie|ee)$', 'i'), ('c([^eih]|$)', 'k\\1'), ('([aeiougk])h([^aeiou]|$)', '\\1\\2'), ('gh', 'g'), ('ei|ae', 'ai'),
            ('(l)l|(n)n|(s)s|(t)t|(m)m|(r)r|(f)f|(d)d|(b)b', '\\1\\2\\3\\4\\5\\6\\7\\8\\9'), ('(...)[aeiou]+([lnr])$', '\\1\\2'), ('(...)e([lr])', '\\1\\2'),
        ],
    ) }}
{%- endmacro %}


{#- The folded words of a date as numbers of at least two digits, with March as m03. -#}
{% macro _date_parts(words) -%}
    {%- set months = [] -%}
    {%- for month in 'jan feb mar apr may jun jul aug sep oct nov dec'.split() -%}
        {%- do months.append((month, ' m' ~ '%02d' | format(loop.index))) -%}
    {%- endfor -%}
    {{ identity_resolution._rewritten(identity_resolution._replace_each(words, months), [
        ('([0-9])t[0-9].*$', '\\1 '),
        ('([0-9])[a-z]+', '\\1'),
        (' +', ' '),
        (' ([0-9]) ', ' 0\\1 '),
        (' ([0-9]) ', ' 0\\1 '),
    ]) }}
{%- endmacro %}


{#-
    Those as YYYYMMDD, with zeros for a part that it lacks. Of two numbers before the year the first is the month, unless
    it is over 12. A year of two digits is from 1930 to 2029.
-#}
{% macro _date_digits(parts) -%}
    {%- set two, year = '([0-9]{2})', '([0-9]{4})' -%}
    substring({{ identity_resolution._rewritten(parts, [
        ('^ ([0-3][0-9])([0-3][0-9])((19|20)[0-9]{2}) $', ' \\1 \\2 \\3 '),
        ('^ (3[2-9]|[4-9][0-9]) m?' ~ two ~ ' ' ~ two ~ ' ', ' 19\\1 \\2 \\3 '),
        ('^( m?[0-9]{2} m?[0-9]{2}) ([3-9][0-9]) ', '\\1 19\\2 '),
        ('^( m?[0-9]{2} m?[0-9]{2}) ([0-2][0-9]) ', '\\1 20\\2 '),
        ('^ ' ~ two ~ ' (m[0-9]{2}) ', ' \\2 \\1 '),
        ('^ (1[3-9]|[23][0-9]) ' ~ two ~ ' ', ' \\2 \\1 '),
        ('^ m?' ~ two ~ ' ' ~ two ~ ' ' ~ year ~ ' .*$', ' \\3 \\1 \\2 '),
        ('^ m?' ~ two ~ ' ' ~ year ~ ' $', ' \\2 \\1 '),
        ('^ m?' ~ two ~ ' ' ~ two ~ ' $', ' 0000 \\1 \\2 '),
        ('[^0-9]', ''),
    ]) }} || '00000000', 1, 8)
{%- endmacro %}
