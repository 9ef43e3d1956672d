{#- An erased value is known by *names*: hashes that outlast its text. int_identity__erasures remembers them. -#}

{#- Whether anybody is erased. If not, no model has the SQL for it. -#}
{% macro _has_erasures() %}
    {% set erasures = ref('identity_resolution', 'int_identity__erasures') %}
    {% set known = identity_resolution._memo('erasures') if execute and load_relation(erasures) else {'answer': false} %}
    {% do known.update({'answer': run_query('select count(*) from ' ~ erasures.render())[0][0] > 0}) if 'answer' not in known %}
    {% do return(known.answer) %}
{% endmacro %}


{#- The name that an id gives. It also takes the place of the erased value. -#}
{% macro _stand_in(alias_id) -%}
    ('erased:' || {{ identity_resolution._md5("'erased:' || " ~ alias_id) }})
{%- endmacro %}


{#- The stand-in that a value had before it was hashed. -#}
{% macro _clear_stand_in(value) -%}
    {{ identity_resolution._stand_in(identity_resolution._alias_id('alias_type', value, 'with_ids.tenant')) }}
{%- endmacro %}


{#- The name of a text in one column of one source. No type, region, `clean` or namespace has a part in it. -#}
{% macro _written_name(text, settings, tenant='tenant') -%}
    {%- set column -%}
        case
            {%- for source in settings.sources %}
            {%- for given, slots in source.slots | groupby('given', case_sensitive=true) %}
            when source_name = {{ identity_resolution._literal(source.name) }} and given_type = '{{ given }}'
                then '{{ local_md5(source.name ~ ':' ~ slots | map(attribute='expression') | join(',') | lower) }}'
            {%- endfor %}
            {%- endfor %}
            else given_type
        end
    {%- endset -%}
    {{ identity_resolution._stand_in(identity_resolution._in_tenant(column ~ " || ':' || " ~ text, tenant)) }}
{%- endmacro %}


{#- The name of an id in one source. A schema with no memory gets it from an `erase` row, and from a value by _plain_id. -#}
{% macro _sourced_name(source_name, alias_id) -%}
    {{ identity_resolution._stand_in(source_name ~ " || ':' || " ~ alias_id) }}
{%- endmacro %}


{#- The alias_id that a text has with no region, `clean` or namespace. -#}
{% macro _plain_id(text, settings, tenant='tenant') -%}
    {%- set trimmed = identity_resolution._trimmed(text) -%}
    {%- set plain -%}
        case
            when {{ identity_resolution._is_of(settings.types.values() | selectattr('normalize', 'eq', 'phone') | list) }}
                then {{ identity_resolution._replace_matches(text, '[^0-9]+', '') }}
            when {{ identity_resolution._is_of(settings.types.values() | selectattr('normalize', 'in', ['email', 'lower']) | list) }} then lower({{ trimmed }})
            else {{ trimmed }}
        end
    {%- endset -%}
    {{ identity_resolution._alias_id('given_type', plain, tenant) }}
{%- endmacro %}


{#- Every name of a row of _with_ids that has its source's columns too. Those with no tenant are of erasures from before there were any. -#}
{% macro _names_of_value(settings) %}
    {% set names = [] %}
    {% for tenant in identity_resolution._tenant_column() + [none] %}
        {% set ids = ['node_id', 'nullif(alias_id, node_id)'] if loop.first else [] %}
        {% for value in ([] if loop.first else ['spelling', 'alias']) + (['clear_alias', 'clear_spelling'] if settings.hashed_types else []) %}
            {% do ids.append(identity_resolution._alias_id('alias_type', value, tenant)) %}
        {% endfor %}
        {% for id in ids %}
            {% do names.append(identity_resolution._stand_in(id)) %}
        {% endfor %}
        {% do names.append(identity_resolution._written_name('given_raw', settings, tenant)) %}
        {% do names.append(identity_resolution._sourced_name('source_name', identity_resolution._plain_id('given_raw', settings, tenant))) %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{#- The sets that are an erased person's. An erased device or rejected value does not make a row of somebody else theirs. -#}
{% macro _erased_sets(day_values, settings) -%}
    {%- set names_somebody = 'is_usable and strength < ' ~ settings.device_strength -%}
    (
        select set_key from {{ day_values }}
        where set_key in (select marked.set_key from {{ day_values }} as marked where marked.erased_by is not null)
        group by set_key
        having {{ identity_resolution._any(names_somebody ~ ' and erased_by is not null') }} or not {{ identity_resolution._any(names_somebody) }}
    )
{%- endmacro %}
