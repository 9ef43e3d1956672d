{#- The seed identity__match_words, from which the SQL that folds records is written. -#}

{#- {meaning: [words]} for one kind. It is empty until the seed is loaded. -#}
{% macro _words_by_meaning(kind) %}
    {% set seed = ref('identity_resolution', 'identity__match_words') %}
    {% set known = identity_resolution._memo('words') if execute else {none: {}} %}
    {% if not known %}
        {% for row in (run_query('select kind, meaning, words from ' ~ seed.render() ~ " where kind <> 'first_name' order by 1, 2") if identity_resolution._seed_count(seed) else []) %}
            {% do known.setdefault(row[0], {}).update({row[1] | string: row[2].replace(' ', '|').replace('_', ' ').split('|')}) %}
        {% endfor %}
    {% endif %}
    {% if kind not in known and identity_resolution._is_building() and not flags.EMPTY %}
        {% do identity_resolution._fail('the seed ' ~ seed.identifier ~ ' is that of an earlier release. Run `dbt seed --select identity_resolution`, or use `dbt build`.') %}
    {% endif %}
    {% do return(known.get(kind, {})) %}
{% endmacro %}


{% macro _words(kind, meaning=none) %}
    {% set found = identity_resolution._words_by_meaning(kind) %}
    {% do return(found.get(meaning, []) if meaning else found.values() | sum(start=[])) %}
{% endmacro %}


{#- A regular expression for any of them. -#}
{% macro _any_word(kind, meaning=none) -%}
    ({{ identity_resolution._words(kind, meaning) | join('|') or '~' }})
{%- endmacro %}


{#- A subquery of the first names that the seed knows, as `known_name`. -#}
{% macro _known_first_names() -%}
    (
        select distinct known_name from ({{ identity_resolution._split_rows(
            "(select words from %s where kind = 'first_name')" | format(ref('identity_resolution', 'identity__match_words').render()), 'words', ' ', 'known_name'
        ) }}) as listed
    )
{%- endmacro %}


{#- CTEs that end in `nicknames`: each two forms of one first name, both ways round. -#}
{% macro _nicknames() -%}
    {%- set names = ref('identity_resolution', 'identity__nicknames').render() -%}
    name_forms as (
        select name, name as form from {{ names }}
        union all
        select name, form from ({{ identity_resolution._split_rows(names, 'other_forms', ' ', 'form') }}) as listed
    ),

    nicknames as (
        select distinct one.form as form_a, other.form as form_b
        from name_forms as one
        inner join name_forms as other on one.name = other.name
        where one.form <> other.form
    )
{%- endmacro %}
