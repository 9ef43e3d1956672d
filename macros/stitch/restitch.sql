{#-
    The rows of a table made by stitch() whose identity is no longer what it stores, with the new one.
    It compares answers and keeps no mark, so a skipped or failed run loses nothing. See _stitch.yml.
-#}
{% macro restitch(relation, identifiers=none, timestamp=none, prefix='', namespace=none, phone_region=none, company=none, tenant=none) -%}
    {%- set stitched = identity_resolution.stitch(relation, identifiers, timestamp, '_restitched_', namespace, phone_region, company, tenant) -%}
    {%- set columns = identity_resolution._table_columns(relation) -%}
    {%- set answers = {} -%}
    {%- for name in identity_resolution._identity_columns('', '', identity_resolution._settings()) | list + ([] if company is none else ['company_id']) -%}
        {%- for column in columns if column | lower == (prefix ~ name) | lower -%}
            {%- do answers.update({column: '_restitched_' ~ name}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- if identity_resolution._is_building() and '_restitched_merged_id' not in answers.values() -%}
        {%- do identity_resolution._bad_setting(
            'restitch: relation', relation | string,
            'It has no column ' ~ prefix ~ 'merged_id. Pass `this`, inside `if is_incremental()`, and the same prefix as to stitch().'
        ) -%}
    {%- endif -%}

select
    {%- for column in columns %}
    {{ answers[column] ~ ' as ' if column in answers }}{{ adapter.quote(column) }}{{ ',' if not loop.last }}
    {%- else %}
    *
    {%- endfor %}
from (
    {{ stitched }}
) as restitched
where
    false
    {%- for column, answer in answers.items() %}
    or {{ adapter.quote(column) }} <> {{ answer }} or ({{ adapter.quote(column) }} is null) <> ({{ answer }} is null)
    {%- endfor %}
{%- endmacro %}
