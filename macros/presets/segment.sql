{% macro _segment_tables() %}
    {% do return(['pages', 'screens', 'tracks', 'identifies', 'aliases']) %}
{% endmacro %}


{#- Which of them a table is, if its name has exactly one as a word. -#}
{% macro _segment_table_in(name) %}
    {% set named = identity_resolution._segment_tables() | select('in', modules.re.findall('[a-z]+', name | lower)) | list %}
    {% do return(named[0] if named | length == 1 else none) %}
{% endmacro %}


{#-
    Segment's tables, and RudderStack's, which follow them. A loader makes a column only once it has a value for it.
    It replaces a row whose message comes again, hence the week of overlap. On BigQuery it appends a copy instead,
    to a table that is partitioned by the time of loading. The table's _view has neither the copies nor that column.
-#}
{% macro _segment_preset(entry, table, settings) %}
    {% set maker, _, suffix = entry.preset.partition('_') %}
    {% set kind = suffix or identity_resolution._segment_table_in(table.name) %}
    {% if not kind %}
        {% do identity_resolution._bad_setting(
            table.label ~ ': preset', entry.preset,
            'The name ' ~ table.name ~ ' does not say which table this is. Use one of: '
            ~ maker ~ '_' ~ (identity_resolution._segment_tables() + ['groups']) | join(', ' ~ maker ~ '_') ~ '.'
        ) %}
    {% endif %}

    {% set ids = ['user_id', 'anonymous_id'] %}
    {% set defaults = {'identifiers': {}, 'timestamp': 'timestamp'} %}
    {% for name in ids %}
        {% do defaults.identifiers.update({
            name: identity_resolution._optional([name], table) if identity_resolution._present(ids, table) else name
        }) %}
    {% endfor %}

    {% if kind == 'aliases' %}
        {% set filled = identity_resolution._overridden(dict(defaults, previous_id='previous_id'), entry, table, settings) %}
        {% do return(filled if filled.previous_id is none else identity_resolution._with_previous_id(filled, table, settings)) %}
    {% endif %}

    {% do defaults.update({'loaded_at': identity_resolution._optional_time(['uuid_ts'], table), 'overlap_minutes': 7 * 24 * 60}) %}
    {% set partition_time = identity_resolution._partition_time() if entry.get('source') and not table.name.endswith('_view') %}
    {% do defaults.update({'loaded_at': partition_time, 'overlap_minutes': 24 * 60}) if partition_time %}
    {#- A _view holds 60 days, of which the oldest only in part. -#}
    {% do defaults.update({'expires_after_days': 59}) if identity_resolution._partition_time() and table.name.endswith('_view') %}
    {% if kind == 'identifies' %}
        {% do defaults.identifiers.update({'email': identity_resolution._segment_email(table)}) %}
    {% elif kind == 'groups' %}
        {% do defaults.update({'company': {'group_id': 'group_id', 'domain': identity_resolution._optional(['website', 'domain'], table)}}) %}
    {% else %}
        {% do defaults.update({
            'company': identity_resolution._company_if_listed([maker ~ '_groups'], {'group_id': identity_resolution._optional(['context_group_id'], table)}, settings),
            'events': true,
            'event_id': 'id',
            'session_id': identity_resolution._optional(['context_session_id'], table) if maker == 'rudderstack' else none,
            'columns': [{
                'event_name': identity_resolution._optional(['event' if kind == 'tracks' else 'name'], table),
                'url': identity_resolution._optional(['url' if kind == 'pages' else 'context_page_url'], table),
            }],
        }) %}
    {% endif %}
    {% set filled = identity_resolution._overridden(defaults, entry, table, settings) %}
    {% do identity_resolution._check_not_in_tracks(filled, table, settings) if kind == 'tracks' %}
    {% if partition_time and table.relation %}
        {#- render() leaves out the subquery that --empty puts around a source, which would hide the column. -#}
        {% do filled.reader.update({'rows': table.relation.render(), 'filter': 'false' if flags.EMPTY else none, 'message_id': 'id'}) %}
        {% do filled.reader.update({'types': {'loaded_at': 'TIMESTAMP'}}) if filled.loaded_at == partition_time %}
    {% endif %}
    {% do return(filled) %}
{% endmacro %}


{#- The loader writes each track call to `tracks`, and again to a table of that event in the same schema. -#}
{% macro _check_not_in_tracks(entry, table, settings) %}
    {% if entry.events and entry.get('source') and not identity_resolution._segment_table_in(table.name) %}
        {% for other in settings.sources | select('mapping') if other.get('source') in [[entry.source[0], 'tracks'], [entry.source[0], 'tracks_view']]
            and other.get('events', other.get('preset')) and not other.get('where') %}
            {% do identity_resolution._fail(
                table.label ~ " has rows that are also in the source '" ~ other.name ~ "', so its events would count twice. "
                ~ "Give it events: false, or give '" ~ other.name ~ "' a where that leaves this event out."
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- Only an identify call's email is the user's own. In any other table it may be a friend's or a colleague's. -#}
{% macro _segment_email(table) %}
    {% set emails = [] %}
    {% for name in identity_resolution._present(['email', 'context_traits_email'], table) %}
        {% do emails.append('nullif(' ~ identity_resolution._preset_text('email', {'email': name}, table) ~ ", '')") %}
    {% endfor %}
    {% do return('coalesce(' ~ (emails + [identity_resolution._null_text()] * 2)[:3] | join(', ') ~ ')') %}
{% endmacro %}


{#- An alias call's previous_id is read both as a user id and as a cookie. int_identity__members picks one. -#}
{% macro _with_previous_id(entry, table, settings) %}
    {% do identity_resolution._check_expression(table.label ~ ': previous_id', entry.previous_id) %}
    {% set types = settings.types.values() | selectattr('name', 'in', entry.identifiers) | list %}
    {% set roles = {} %}
    {% if types[0].kind != 'device' %}
        {% do roles.update({types[0].name: 'user'}) %}
    {% endif %}
    {% if types[-1].kind == 'device' %}
        {% do roles.update({types[-1].name: 'cookie'}) %}
    {% endif %}
    {% for name in roles %}
        {% do identity_resolution._add_identifier(entry, name, entry.previous_id) %}
    {% endfor %}
    {% do entry.reader.update({'roles': roles}) %}
    {% do return(entry) %}
{% endmacro %}
