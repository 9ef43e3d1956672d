{#- Prints what `dbt-identity report` draws, as one line of JSON. Raise `format` with FORMAT in src/dbt_identity/report/reading.py. -#}
{% macro _report_data(days, explain=none, cases=20, tenant=none) %}
    {% set settings = identity_resolution._monitoring_settings() %}
    {% do identity_resolution._check_is_on(settings, 'Set it, and run dbt build. If you build with --vars, pass them here too.') %}
    {% set built_at = [] %}
    {#- In the order of a build. -#}
    {% for name, time in [('load_days', 'listed_at'), ('day_values', 'listed_at'), ('id_history', 'changed_at')] + ([('counted_days', 'listed_at')] if settings.has_events else []) %}
        {% set newest = identity_resolution._fetch('select max(' ~ time ~ ') as newest from ' ~ identity_resolution._built('int_identity__' ~ name))[0].newest %}
        {% do built_at.append(newest[:19]) if newest %}
    {% endfor %}
    {% set data = {
        'format': 3,
        'words': identity_resolution._link_words(),
        'project': project_name,
        'target': target.name,
        'timezone': settings.timezone,
        'has_events': settings.has_events,
        'built_at': built_at,
        'last_table': graph.nodes[identity_resolution._node_id('identity__findings' if settings.has_events else 'int_identity__id_history')].relation_name,
        'sizes': identity_resolution._fetch(
            'select is_identified, alias_count, count(*) as people, sum(alias_count) as aliases, sum(device_count) as devices from '
            ~ identity_resolution._built('identity__persons') ~ ' group by is_identified, alias_count'
        ),
        'rejected': identity_resolution._fetch_first(
            'select * from ' ~ identity_resolution._built('identity__rejected_aliases'), 'row_count desc, alias_type, alias', 15
        ),
        'explanation': none if explain is none else identity_resolution._explanation(explain, limit=300, tenant=tenant),
    } %}
    {% do data.update(
        review=identity_resolution._report_review(cases, settings) if identity_resolution._node_id('identity__review') in graph.nodes else none,
        accuracy=identity_resolution._fetch(
            'select * from ' ~ identity_resolution._built('identity__accuracy')
        ) if identity_resolution._node_id('identity__accuracy') in graph.nodes else none,
    ) %}
    {% for groups in ['households', 'companies'] %}
        {% do data.update({groups: identity_resolution._fetch(
            'select person_count, count(*) as group_count from ' ~ identity_resolution._built('identity__' ~ groups) ~ ' group by person_count'
        ) if identity_resolution._node_id('identity__' ~ groups) in graph.nodes else none}) %}
    {% endfor %}
    {% if settings.has_events %}
        {% do data.update(identity_resolution._report_health(days, settings)) %}
    {% endif %}
    {% do print('identity_report_data=' ~ tojson(data)) %}
{% endmacro %}


{% macro _report_review(cases, settings) %}
    {% set review = identity_resolution._built('identity__review') %}
    {% do return(dict(
        identity_resolution._fetch_first('select * from ' ~ review, 'doubt desc, reason, side_id, other_side_id', cases),
        doubts=identity_resolution._fetch('select doubt, count(*) as cases from ' ~ review ~ ' group by doubt'),
        overrides=dict(
            identity_resolution._overrides_file(), name=settings.overrides[1], columns=identity_resolution._override_columns(settings) | list
        ) if settings.has_overrides else none,
        new_seed={'columns': identity_resolution._override_names(), 'text_type': identity_resolution._text_type() | string | trim},
    )) %}
{% endmacro %}


{% macro _report_health(days, settings) %}
    {% set complete_days = 'event_date < ' ~ settings.as_of %}
    {% set by_source = identity_resolution._built('identity__daily_source_health') %}
    {#- The daily health also has a row for each day on which a run changed ids, however long ago the data ended. #}
    {% set daily = identity_resolution._fetch_first(
        'select * from ' ~ identity_resolution._built('identity__daily_health') ~ ' where ' ~ complete_days
        ~ ' and event_date in (select by_source.event_date from ' ~ by_source ~ ' as by_source)',
        'event_date desc', days,
    ).rows | reverse | list %}
    {% set findings = identity_resolution._built('identity__findings') %}
    {% set findings_run = load_relation(identity_resolution._findings_run(findings)) %}
    {% do return({
        'as_of': identity_resolution._as_of(identity_resolution._settings()) | string,
        'findings_run': identity_resolution._fetch('select * from ' ~ findings_run)[0] if findings_run else none,
        'daily': daily,
        'daily_by_source': identity_resolution._fetch(
            'select * from ' ~ by_source ~ ' where ' ~ complete_days
            ~ ' and event_date >= ' ~ identity_resolution._date(daily[0].event_date) ~ ' order by event_date'
        ) if daily else [],
        'findings': identity_resolution._fetch_first(
            'select * from ' ~ findings,
            "case severity when 'error' then 0 when 'warn' then 1 else 2 end, check_name, metric nulls last, event_date desc nulls last, subject",
            50, group='check_name',
        ),
        'resolutions': identity_resolution._fetch(
            'select resolution, is_identified, count(*) as events, min(event_date) as first_date from '
            ~ identity_resolution._built('identity__events_stitched') ~ ' group by resolution, is_identified'
        ),
    }) %}
{% endmacro %}
