{#- Text in lower case with no accents or punctuation, and one space before, between and after its words. -#}
{% macro _folded_words(text) -%}
    {%- set letters = {
        'a': 'àáâãäåāăąạảấầẩẫậắằẳẵặ', 'c': 'çćč', 'd': 'ďđð', 'e': 'èéêëēėęěẹẻẽếềểễệ', 'g': 'ğģ', 'i': 'ìíîïīįỉị', 'k': 'ķ',
        'l': 'łľĺļ', 'n': 'ñńňņ', 'o': 'òóôõöøōőơọỏốồổỗộớờởỡợ', 'r': 'řŕ', 's': 'śšşș', 't': 'ťţț',
        'u': 'ùúûüūůűųưụủứừửữự', 'y': 'ýÿỳỹ', 'z': 'źżž',
    } -%}
    {#- Warehouses disagree on the lower case of a dotted I and of a final sigma. -#}
    {%- set swap = namespace(old='İıΣς', new='iiσσ') -%}
    {%- for plain, accented in letters.items() -%}
        {%- set swap.old = swap.old ~ accented ~ accented | upper -%}
        {%- set swap.new = swap.new ~ plain * (2 * accented | length) -%}
    {%- endfor -%}
    {%- set lowered -%}
        case
            when {{ identity_resolution._matches(text, '[ -~]*') }} then lower({{ text }})
            else {{ identity_resolution._replace_each(
                identity_resolution._lower('translate(' ~ text ~ ", '" ~ swap.old ~ "', '" ~ swap.new ~ "')"),
                [('ß', 'ss'), ('æ', 'ae'), ('œ', 'oe'), ('þ', 'th')]
            ) }}
        end
    {%- endset -%}
    {%- set unmarked = identity_resolution._replace_matches(lowered, "['`’\u0300-\u036f\ufeff]", '') -%}
    case
        when {{ identity_resolution._matches(text, '[0-9A-Za-z]+( [0-9A-Za-z]+)*') }} then ' ' || lower({{ text }}) || ' '
        else {{ identity_resolution._replace_matches("' ' || " ~ unmarked ~ " || ' '", '[\t\n\r -/:-@\\[-_{-~\u00a0\u2010-\u2015]+', ' ') }}
    end
{%- endmacro %}


{% macro _replace_each(text, replacements) -%}
    {{ 'replace(' * replacements | length }}{{ text }}
    {%- for old, new in replacements %}, '{{ old }}', '{{ new }}'){% endfor %}
{%- endmacro %}


{#- Folded words as one word, so that a space too many or too few makes no difference. -#}
{% macro _unspaced(words) -%}
    nullif(replace({{ words }}, ' ', ''), '')
{%- endmacro %}


{#- The folded words of a name, less its titles and what marks a generation. -#}
{% macro _bare_name(words) -%}
    {%- set untitled = identity_resolution._replace_matches(
        words, '^( (mr|mrs|ms|miss|mx|dr|prof|rev|sir|dame|herr|frau|mme|mlle))+ ', ' '
    ) -%}
    {{ identity_resolution._replace_matches(untitled, ' (jr|jnr|sr|snr|ii|iii|iv|esq|phd) ', ' ') }}
{%- endmacro %}


{#- Each short form in the folded words of a street, with the word that it stands for. -#}
{% macro _street_spellings() -%}
    {%- set spellings = {} -%}
    {%- for word, short_forms in {
        'street': 'st saint str', 'road': 'rd', 'avenue': 'ave av', 'drive': 'dr', 'lane': 'ln', 'court': 'ct', 'place': 'pl',
        'boulevard': 'blvd bd', 'crescent': 'cres', 'close': 'cl', 'terrace': 'ter terr', 'square': 'sq', 'circle': 'cir',
        'highway': 'hwy', 'parkway': 'pkwy', 'gardens': 'gdns', 'way': 'wy', 'trail': 'trl', 'mount': 'mt',
        'north': 'n', 'south': 's', 'east': 'e', 'west': 'w', 'unit': 'apt apartment flat suite ste',
    }.items() -%}
        {%- for short in short_forms.split() -%}
            {%- do spellings.update({' ' ~ short ~ ' ': ' ' ~ word ~ ' '}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- do spellings.update({'strasse ': 'street ', 'str ': 'street '}) -%}
    {%- do return(spellings.items() | list) -%}
{%- endmacro %}


{#- A street that is spelled out, with any flat's number at the end, after the word unit. -#}
{% macro _with_unit_last(spelled) -%}
    {%- set marked = identity_resolution._replace_matches(spelled, '^ ([0-9]+[a-z]?) ([0-9]+) ', ' unit \\1 \\2 ') -%}
    {{ identity_resolution._replace_matches(marked, '^( unit)+ ([^ ]+) (.*)$', ' \\3unit \\2 ') }}
{%- endmacro %}


{#- The folded words of a date, with March as m03. -#}
{% macro _numbered_months(words) -%}
    {%- set months = [] -%}
    {%- for month in 'jan feb mar apr may jun jul aug sep oct nov dec'.split() -%}
        {%- do months.append((month, ' m' ~ '%02d' | format(loop.index))) -%}
    {%- endfor -%}
    {{ identity_resolution._replace_each(words, months) }}
{%- endmacro %}


{#- That as YYYYMMDD. Of two numbers before the year the first is the month, unless it is over 12. -#}
{% macro _date_digits(words) -%}
    {%- set date = namespace(text=words) -%}
    {%- for pattern, replacement in [
        ('([0-9])t[0-9].*$', '\\1 '),
        ('([0-9])[a-z]+', '\\1'),
        (' +([0-9]) ', ' 0\\1 '),
        (' +([0-9]) ', ' 0\\1 '),
        ('^ ([0-9]{2}) +(m[0-9]{2}) ([0-9]{4}) .*$', ' \\3 \\2 \\1 '),
        ('^ (1[3-9]|[23][0-9]) ([0-9]{2}) ([0-9]{4}) .*$', ' \\3 \\2 \\1 '),
        ('^ +m?([0-9]{2}) ([0-9]{2}) ([0-9]{4}) .*$', ' \\3 \\1 \\2 '),
        ('[^0-9]', ''),
    ] -%}
        {%- set date.text = identity_resolution._replace_matches(date.text, pattern, replacement) -%}
    {%- endfor -%}
    substring({{ date.text }}, 1, 8)
{%- endmacro %}
