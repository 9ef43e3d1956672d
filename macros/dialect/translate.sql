{#- Text with each of the `old` letters, none of which is ASCII, replaced by the one at its place in `new`. The text must be cheap to repeat. -#}
{% macro _translate(text, old, new) %}
    {% do return(adapter.dispatch('_translate', 'identity_resolution')(text, old, new)) %}
{% endmacro %}


{% macro default___translate(text, old, new) -%}
    translate({{ text }}, {{ identity_resolution._literal(old) }}, {{ identity_resolution._literal(new) }})
{%- endmacro %}


{#- Each row pays for the whole list, so a text in one alphabet meets only that alphabet's letters. -#}
{% macro duckdb___translate(text, old, new) -%}
    case
        {%- for first, last in [' ~', '\u00a0\u00ff', '\u00a0\u021b', '\u0370\u03ff', '\u0400\u04ff', '\u0500\u1dff', '\u2000\ud7a3'] %}
        {%- set letters = modules.re.sub('[^%s-%s]' | format(first, last), '', old) %}
        {%- set others %}{% for letter, other in zip(old, new) if first <= letter <= last %}{{ other }}{% endfor %}{% endset %}
        when {{ identity_resolution._matches(text, '[ -~%s-%s]*' | format(first, last)) }}
            then {{ identity_resolution.default___translate(text, letters, others) if letters else text }}
        {%- endfor %}
        else {{ identity_resolution.default___translate(text, old, new) }}
    end
{%- endmacro %}
