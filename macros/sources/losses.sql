{#- What stops a run before it lets stored rows go by mistake. -#}

{#- The check of int_identity__facts. `staged` has the rows that are about to replace the due days. -#}
{% macro _check_losses(staged) %}
    {% set settings = identity_resolution._settings() %}
    {% do identity_resolution._check_tenants_stay() if not identity_resolution._plan().replaced %}
    {% set is_young = 'not ' ~ identity_resolution._is_old(identity_resolution._age_day(settings), settings) %}
    {% set replaced = '(select * from %s where fingerprint is not null and %s)' | format(this, identity_resolution._plan().replaced or 'true') %}
    {% set query %}
        with sides as (
            {%- for rows, is_new in [(replaced, 'false'), (staged, 'true')] %}
            select
                source_name, {{ is_new }} as is_new, count(*) as row_count, count(case when is_kept then 1 end) as kept_count,
                min(nullif(load_day, {{ identity_resolution._date(identity_resolution._no_day()) }})) as first_day,
                min({{ identity_resolution._local_date('seen_at', settings.timezone) }}) as first_date
            from {{ rows }} as facts
            where {{ is_young }}
            group by source_name
            {{ 'union all' if loop.first }}
            {%- endfor %}
        )

        select
            was.source_name,
            coalesce(sources.row_count, 0) as rows_now,
            was.row_count - coalesce(is_now.row_count, 0) as rows_lost,
            was.kept_count,
            case when
                coalesce(was.first_day < is_now.first_day, was.first_day is not null) or coalesce(was.first_date < is_now.first_date, was.first_date is not null)
            then 1 else 0 end as lost_oldest
        from sides as was
        left join sides as is_now on was.source_name = is_now.source_name and is_now.is_new
        left join (
            select source_name, sum(row_count) as row_count from {{ ref('identity_resolution', 'int_identity__load_days') }} group by source_name
        ) as sources on was.source_name = sources.source_name
        where not was.is_new
        order by 1
    {% endset %}

    {% for name, now, lost, kept, lost_oldest in run_query(query) if name not in settings.accept_loss %}
        {% set entry = settings.sources | selectattr('name', 'eq', name) | first | default(none) %}
        {% if not entry %}
            {% do identity_resolution._refuse_unlisted_source(name, kept) if kept > 0 %}
        {% else %}
            {% if kept > 0 or (lost_oldest and now > 0 and (entry.loaded_at or entry.expires_after_days)) %}
                {% do identity_resolution._check_nothing_expired(identity_resolution._opened(entry), '(select * from %s where fingerprint is not null)' | format(this), settings) %}
            {% endif %}
            {% if settings.max_loss_pct < 100 and (now == 0 or (lost >= 10 and 100 * lost > settings.max_loss_pct * (now + lost))) %}
                {% do identity_resolution._fail(
                    "the source '" ~ name ~ "' has " ~ now | int ~ ' rows, and had ' ~ (now + lost) | int ~ ' at the last run. That is a greater loss than '
                    ~ 'identity_max_loss_pct allows, so no output was changed. If it is still loading, run again later. If the loss is meant, '
                    ~ identity_resolution._how_to_accept_loss(name)
                ) %}
            {% endif %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#-
    Stops if a whole day has gone from the old end of an opened source: a load day or, since a table may be loaded at
    once and expire by the day, a date. A re-sync or a correction moves rows too, so they are first looked for in the source.
    `stored` has the columns of the facts.
-#}
{% macro _check_nothing_expired(source, stored, settings) %}
    {% set date = identity_resolution._local_date('seen_at', settings.timezone) %}
    {% set no_day = identity_resolution._date(identity_resolution._no_day()) %}
    {% set row_key %}
        case
            when event_id is not null then {{ identity_resolution._hash(['event_id']) }}
            when seen_at is not null then {{ identity_resolution._hash([identity_resolution._epoch_microseconds('seen_at')]) }}
            else set_key
        end
    {% endset %}
    {% set fields = dict(
        identity_resolution._set_columns(source), event_id=identity_resolution._text_of(source, 'event_id'),
        loaded_at=identity_resolution._loaded_at(source), seen_at=identity_resolution._seen_at(source),
    ) %}
    {% set query %}
        with present as {{ identity_resolution._inlined() }} (
            select
                event_id, seen_at,
                {{ identity_resolution._load_day('loaded_at') }} as load_day,
                {{ identity_resolution._key(identity_resolution._set_parts(source), settings) }} as set_key
            from {{ identity_resolution._source_rows(dict(source, where=none), fields) }} as source_rows
        ),

        oldest as (
            select min(nullif(load_day, {{ no_day }})) as first_day, min({{ date }}) as first_date from present
        ),

        older as (
            select
                {{ row_key }} as row_key,
                is_kept,
                case when load_day < first_day and load_day > {{ no_day }} then load_day end as vanished_day,
                {#- In a table of records that was re-synced, the oldest may simply have been deleted. #}
                case when {{ date }} < first_date and {{ 'true' if source.events else 'coalesce(load_day >= first_day, true)' }} then {{ date }} end as vanished_date
            from {{ stored }} as stored
            cross join oldest
            where source_name = {{ identity_resolution._literal(source.name) }} and not {{ identity_resolution._is_old(identity_resolution._age_day(settings), settings) }}
        ),

        sought as (
            select older.*, found.row_key is not null as is_found
            from older
            left join (select distinct {{ row_key }} as row_key from present) as found on older.row_key = found.row_key
            where older.is_kept or coalesce(older.vanished_day, older.vanished_date) is not null
        ),

        judged as (
            select
                *,
                count(case when is_found then 1 end) over (partition by vanished_day) as found_of_day,
                count(case when is_found then 1 end) over (partition by vanished_date) as found_of_date
            from sought
        )

        select count(*) from judged
        where not is_found and (is_kept or (vanished_day is not null and found_of_day = 0) or (vanished_date is not null and found_of_date = 0))
    {% endset %}
    {% set count = run_query(query)[0][0] | int %}
    {% if count > 0 %}
        {% do identity_resolution._fail(
            "the source '" ~ source.name ~ "' no longer has " ~ count ~ ' of its oldest rows, which are stored here. No output was changed. '
            ~ ('If it expires its rows sooner than in ' ~ source.expires_after_days ~ ' days, lower its expires_after_days' if source.expires_after_days
                else 'If it expires old rows, give it expires_after_days, the days that it holds a row for')
            ~ ', and they are kept. To let them go, ' ~ identity_resolution._how_to_accept_loss(source.name)
        ) %}
    {% endif %}
{% endmacro %}


{#- Kept rows have no tenant to gain, and what was erased in one tenant is known by ids that need it. -#}
{% macro _check_tenants_stay() %}
    {% set had_tenants = 'tenant' in identity_resolution._lowered_columns(this) %}
    {% if had_tenants and not identity_resolution._has_tenants() %}
        {% do identity_resolution._fail(
            this.schema ~ ' is stored with tenants, and the sources now have none. No output was changed. Put tenant back, or build in a new schema.'
        ) %}
    {% elif identity_resolution._has_tenants() and not had_tenants
        and run_query('select 1 as found from %s where %s limit 1' | format(this, identity_resolution._is_kept(identity_resolution._settings()))) | length %}
        {% do identity_resolution._fail(
            this.schema ~ ' has kept rows with no tenant, which would name nobody. No output was changed. Take tenant out again, or build in a new schema.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro _refuse_unlisted_source(name, kept) %}
    {% do identity_resolution._fail(
        "the source '" ~ name ~ "' is no longer in identity_sources, but " ~ kept | int ~ ' of its rows may be stored nowhere else. '
        ~ 'No output was changed. Put it back under that name or, to delete them, ' ~ identity_resolution._how_to_accept_loss(name)
    ) %}
{% endmacro %}


{% macro _how_to_accept_loss(name) %}
    {% do return("run once with --vars '{identity_accept_loss: " ~ tojson([name] + varargs | list) ~ "}'.") %}
{% endmacro %}
