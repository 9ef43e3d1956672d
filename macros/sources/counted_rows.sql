{#-
    A source's rows with their loaded_at and no other column, for the tests that count them. Day tables give that
    free of charge, unless a `where` makes BigQuery read columns: then the stored events stand in for the older days.
-#}
{% macro _counted_rows(entry) -%}
    {%- set source = identity_resolution._opened(entry) -%}
    {%- set fields = dict(source.fields, timestamp=none, link_where=none) -%}
    {%- set rows = identity_resolution._source_rows(dict(source, slots=[], fields=fields)) -%}
    {%- if source.reader.day_tables and source['where'] and source.events -%}
    {%- set since = run_started_at.replace(tzinfo=none) - modules.datetime.timedelta(days=14, minutes=source.overlap_minutes) -%}
    (
        select loaded_at
        from {{ rows | replace(identity_resolution._unread_marker(source), 'and ' ~ identity_resolution._is_unread(source, since)) }} as recent_rows
        union all
        select _loaded_at from {{ identity_resolution._ref('identity__events_stitched') }}
        where source_name = {{ identity_resolution._literal(source.name) }} and _loaded_at < {{ identity_resolution._timestamp(since) }}
    )
    {%- else -%}
    {{ rows }}
    {%- endif -%}
{%- endmacro %}
